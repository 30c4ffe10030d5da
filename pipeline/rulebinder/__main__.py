from rulebinder.cli import main

main()
