"""What one player or address may use."""

from rouge_noir.settings import environment

RATE_LIMITS = environment.switch("ROUGE_NOIR_RATE_LIMITS", True)

MESSAGE_BYTES = environment.number("ROUGE_NOIR_MESSAGE_BYTES", 4096, least=256)
ACTIONS_PER_SECOND = environment.number("ROUGE_NOIR_ACTIONS_PER_SECOND", 20)
ACTION_BURST = environment.number("ROUGE_NOIR_ACTION_BURST", 300)
ACTIONS_PER_GAME = environment.number("ROUGE_NOIR_ACTIONS_PER_GAME", 5000)
RECORD_BYTES = environment.number("ROUGE_NOIR_RECORD_BYTES", 256 * 1024)
GAMES_PER_HOUR = environment.number("ROUGE_NOIR_GAMES_PER_HOUR", 600)
SOCKETS_PER_ACCOUNT = environment.number("ROUGE_NOIR_SOCKETS_PER_ACCOUNT", 64)
SOCKETS_PER_ADDRESS = environment.number("ROUGE_NOIR_SOCKETS_PER_ADDRESS", 256)
ROOMS_PER_ACCOUNT = environment.number("ROUGE_NOIR_ROOMS_PER_ACCOUNT", 10)
RACES_PER_HOUR = environment.number("ROUGE_NOIR_RACES_PER_HOUR", 60)
ROOM_IDLE_MINUTES = environment.number("ROUGE_NOIR_ROOM_IDLE_MINUTES", 30)
HOST_AWAY_SECONDS = environment.number("ROUGE_NOIR_HOST_AWAY_SECONDS", 30)
STOCK_SIZE = environment.number("ROUGE_NOIR_STOCK_SIZE", 12)
RECORDS_PER_HOUR = environment.number("ROUGE_NOIR_RECORDS_PER_HOUR", 120)
COACH_WORKERS = environment.number("ROUGE_NOIR_COACH_WORKERS", 1, least=0)
WARM_MINUTES = environment.number("ROUGE_NOIR_WARM_MINUTES", 7, least=0)
COACH_QUEUE = environment.number("ROUGE_NOIR_COACH_QUEUE", 40)
COACH_JOBS_PER_ACCOUNT = environment.number("ROUGE_NOIR_COACH_JOBS_PER_ACCOUNT", 2)
COACH_ANSWERS_PER_HOUR = environment.number("ROUGE_NOIR_COACH_ANSWERS_PER_HOUR", 2000)
COACH_SEARCHES_PER_HOUR = environment.number("ROUGE_NOIR_COACH_SEARCHES_PER_HOUR", 120)
COACH_SOLVE_SECONDS = environment.number("ROUGE_NOIR_COACH_SOLVE_SECONDS", 5)
COACH_REVIEW_SECONDS = environment.number("ROUGE_NOIR_COACH_REVIEW_SECONDS", 15)

# Room for a record that grows when it is wrapped in JSON or a form.
DATA_UPLOAD_MAX_MEMORY_SIZE = max(4 * RECORD_BYTES, 1024 * 1024)
