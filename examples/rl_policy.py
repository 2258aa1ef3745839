"""Trains a linear policy for one-card Whist by REINFORCE, and enters it in the arena.

    python examples/rl_policy.py
    cardbots match whist examples/rl_policy.py:Trained random --rule roundSizes=1 --games 200

The first command writes policy.npy to the working folder, where the second reads it.
"""

import numpy as np

from cardbots import rl

WEIGHTS = "policy.npy"
LEARNING_RATE = 0.001


def chances(weights: np.ndarray, seen: dict[str, np.ndarray]) -> np.ndarray:
    logits = np.where(seen["action_mask"], weights @ seen["observation"], -np.inf)
    odds = np.exp(logits - logits.max())
    return odds / odds.sum()


def train(episodes: int, seed: int = 0) -> np.ndarray:
    env = rl.env("whist", rules={"roundSizes": [1]}, opponents="random")
    env.reset(seed=seed)
    rng = np.random.default_rng(seed)
    inputs = env.observation_space("player_0")["observation"].shape[0]
    weights = np.zeros((env.action_space("player_0").n, inputs))
    for _ in range(episodes):
        env.reset()
        slopes, earned = [], 0.0
        for _ in env.agent_iter():
            seen, reward, terminated, truncated, _ = env.last()
            earned += reward
            if terminated or truncated:
                env.step(None)
                continue
            policy = chances(weights, seen)
            action = rng.choice(len(policy), p=policy)
            slopes.append(((np.arange(len(policy)) == action) - policy, seen["observation"]))
            env.step(action)
        for slope, observation in slopes:
            weights += np.outer(LEARNING_RATE * earned * slope, observation)
    return weights


class Trained:
    def __init__(self) -> None:
        weights = np.load(WEIGHTS)
        self.decide = rl.as_agent(lambda seen: chances(weights, seen).argmax())


if __name__ == "__main__":
    np.save(WEIGHTS, train(episodes=5000))
