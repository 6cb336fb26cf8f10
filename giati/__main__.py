from giati.cli.commands import main

main(prog_name="giati")
