"""What a host says about the site, and who may join it."""

from rouge_noir.settings import environment

GAME_NAME = "Rouge et Noir"
SITE_NAME = environment.line("ROUGE_NOIR_SITE_NAME", GAME_NAME, most=40)
NOTICE = environment.line("ROUGE_NOIR_NOTICE", most=300)
CONTACT = environment.line("ROUGE_NOIR_CONTACT", most=200)
AUTO_HOLD = environment.switch("ROUGE_NOIR_AUTO_HOLD", True)
