from rouge_noir.cli import main

main()
