"""Private: the compiled core (rules, deal sampling, policies and search).

Nothing here checks its arguments, and any name may change between releases.
Use `cardbots.rules` and `cardbots.agents`.
"""
