from cardinal.cli import main

main()
