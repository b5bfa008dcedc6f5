from rasero.cli import main

main()
