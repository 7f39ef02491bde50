import json
import sys
from functools import cache

from pydantic import TypeAdapter, ValidationError

from openapi_client import models


@cache
def adapter(definition):
    return TypeAdapter(getattr(models, definition))


def pick(event):
    match event:
        case models.TextMessageContentEvent(delta=delta):
            return delta
        case models.RunFinishedEvent(outcome=models.RunFinishedInterruptOutcome(interrupts=[first, *_])):
            return first.id


def answer(definition, document):
    try:
        model = adapter(definition).validate_json(document)
    except ValidationError as e:
        return {"error": str(e)}
    written = json.loads(model.model_dump_json(exclude_unset=True))
    return {"json": written, "member": type(model).__name__, "picked": pick(model)}


for line in sys.stdin.buffer:
    print(json.dumps(answer(*line.decode().split("\t", 1))))
