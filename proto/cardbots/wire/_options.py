"""The option tables, as `ListPresets` and `ListOptions` show them."""

from cardbots.rules.option_kinds import Choice, Kind, ListOf, Number
from cardbots.rules.options import Option, json_name, option_table
from cardbots.rules.registry import GAMES
from cardbots.v1.rules_service_pb2 import ListOptionsResponse, ListPresetsResponse
from cardbots.wire._fields import Fields, all_options


def presets_to_proto() -> ListPresetsResponse:
    presets: Fields = {
        game: [
            {"preset": name} | all_options(spec.rules.preset(name)) for name in spec.rules.PRESETS
        ]
        for game, spec in GAMES.items()
    }
    return ListPresetsResponse(**presets)


def options_to_proto() -> ListOptionsResponse:
    reply = ListOptionsResponse()
    for game, spec in GAMES.items():
        for row in option_table(spec.rules):
            reply.options.add(game=game, **_described(row), **_values(row.kind))
    return reply


def _described(row: Option) -> Fields:
    needs = [
        {"option": json_name(other), "is_set" if isinstance(wanted, bool) else "choices": wanted}
        for other, wanted in row.needs.items()
    ]
    words = {"group": row.group, "label": row.label, "help": row.help}
    return {"name": row.json_name, "needs": needs} | words


def _values(kind: Kind) -> Fields:
    if isinstance(kind, ListOf):
        return _values(kind.item) | {"most_entries": kind.longest}
    fields: Fields = {"kind": kind.name}
    if isinstance(kind, Number):
        fields |= {"least": kind.low, "most": kind.high}
    if isinstance(kind, Choice):
        labels = {"": kind.unset, **kind.labels} if kind.unset else kind.labels
        fields["choices"] = [{"value": v, "label": label} for v, label in labels.items()]
    return fields
