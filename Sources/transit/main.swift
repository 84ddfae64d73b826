import TransitCLI

CommandLineInterface.main()
