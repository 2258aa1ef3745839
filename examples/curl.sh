#!/bin/sh
# Calls the service with curl alone. Usage: sh examples/curl.sh [URL]
set -eu
url=${1:-http://127.0.0.1:8080}

call() {
    curl --silent --show-error --fail-with-body --header 'content-type: application/json' \
        --data "$2" "${url%/}/cardbots.v1.$1"
    echo
}

call BotService/ListAgents '{}'

call BotService/GetMove '{
    "whist": {"seat": 1, "starter": 1, "cardsPerPlayer": 3, "trumpCard": "7C", "hand": ["AC", "KC", "QC"]}
}'

call BotService/GetMove "@$(dirname "$0")/requests/whot.json"

call RulesService/ListLegalMoves '{
    "whot": {"seat": 0, "hand": ["circle-8", "triangle-4"], "handSizes": [2, 4], "topCard": "star-4"}
}'
