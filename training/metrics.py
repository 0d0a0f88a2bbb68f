"""The measures of SIMS (4.2) and IMoS (appendix 1), on plain arrays."""

import numpy as np
from scipy.spatial.distance import pdist

from ..controller.arrays import Array


def frechet_distance(first: Array, second: Array) -> float:
    """FID, between Gaussians fitted to two sets of rows."""

    def root(rows: Array) -> Array:
        """R, with R'R the covariance."""
        return np.linalg.qr((rows - rows.mean(0)) / np.sqrt(len(rows) - 1)).R

    one, other = root(first), root(second)
    spread = (one**2).sum() + (other**2).sum() - 2 * np.linalg.norm(one @ other.T, "nuc")
    return float(((first.mean(0) - second.mean(0)) ** 2).sum() + spread)


def average_pairwise_distance(sequences: Array) -> float:
    """APD of (sequences, frames, features): between two, the root mean square of their frames' distances."""
    return float(pdist(sequences.reshape(len(sequences), -1)).mean() / np.sqrt(sequences.shape[1]))


def mpjpe(joints: Array, truth: Array) -> float:
    """IMoS eq. 1, on (frames, joints, 3)."""
    return float(np.linalg.norm(joints - truth, axis=-1).mean())


def average_variance_error(joints: Array, truth: Array) -> float:
    """IMoS eq. 2 for one sequence, as a mean over the joints."""
    return float(np.linalg.norm(joints.var(0, ddof=1) - truth.var(0, ddof=1), axis=-1).mean())


def diversity(features: Array, rng: np.random.Generator, pairs: int = 2000) -> float:
    """IMoS eq. 3. No row is paired with itself."""
    first = rng.integers(len(features), size=pairs)
    second = (first + rng.integers(1, len(features), size=pairs)) % len(features)
    return float(np.linalg.norm(features[first] - features[second], axis=1).mean())


def multimodality(features: Array, labels: Array, rng: np.random.Generator) -> float:
    """IMoS eq. 4: diversity within each class that has two rows or more."""
    classes = [features[labels == label] for label in np.unique(labels)]
    return float(np.mean([diversity(rows, rng) for rows in classes if len(rows) > 1]))


def recognition_accuracy(guesses: Array, labels: Array) -> float:
    """Each class counts the same."""
    return float(np.mean([(guesses[labels == label] == label).mean() for label in np.unique(labels)]))
