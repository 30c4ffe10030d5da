"""What every stage knows of wording: rule numbers, words, sentences, dates and alignment."""
