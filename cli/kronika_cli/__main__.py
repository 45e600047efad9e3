from kronika_cli.main import run

run()
