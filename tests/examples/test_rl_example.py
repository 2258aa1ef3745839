import numpy as np

from cardbots import rl
from cardbots.rules import WhistGame, WhistRules
from examples import rl_policy


def test_the_policy_learns_and_enters_the_arena(cardbots, tmp_path, monkeypatch):
    weights = rl_policy.train(episodes=500)
    seen = [rl.observe(WhistGame(WhistRules(round_sizes=(1,)), seed=n).view()) for n in range(50)]
    # Most single cards lose, and an untrained policy bids 0 half the time.
    assert np.mean([rl_policy.chances(weights, each)[52] for each in seen]) > 0.6

    monkeypatch.chdir(tmp_path)
    np.save(rl_policy.WEIGHTS, weights)
    line = f"match whist {rl_policy.__file__}:Trained random --rule roundSizes=1 --games 100"
    assert cardbots(f"{line} --seed 1 --workers 1 --max-forfeits 0 --json").json()["ci95"][0] > 0
