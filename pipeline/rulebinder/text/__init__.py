"""What every stage knows of text: numbers, words, sentences, lists, line breaks and alignment."""
