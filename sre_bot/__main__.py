from sre_bot.cli.main import main

main()
