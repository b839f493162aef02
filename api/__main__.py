from featproof.cli import main

main()
