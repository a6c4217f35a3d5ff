from konsilium.cli import main

main()
