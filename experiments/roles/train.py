"""Train the shipped role labeller: python -m experiments.roles.train [FOLDER]"""

import sys
import time

import torch

from cnrc_sts.features.roles.build import DEFAULT_EPOCHS
from cnrc_sts.features.roles.examples import roughen
from cnrc_sts.features.roles.training import role_frequencies, train_labeller
from cnrc_sts.networks.hub import DEFAULT_ENCODER
from experiments.common import RESOURCES, show
from experiments.roles.data import encoded, gold
from experiments.roles.everyday import everyday_clauses

SEED = 0

if __name__ == "__main__":
    torch.set_num_threads(1)
    sources = {
        "English PropBank (EWT), train": gold("en", "train"),
        "AnCora 3.0.1, nine documents in ten": gold("es", "train"),
        "template clauses": everyday_clauses(3500, SEED),
    }
    examples = [each for source in sources.values() for each in encoded([roughen(s, SEED) for s in source])]
    labeller = train_labeller(examples, DEFAULT_ENCODER, epochs=DEFAULT_EPOCHS, seed=SEED)
    # The templates would overstate agents and patients.
    labeller.role_weights = role_frequencies([*gold("en", "train"), *gold("es", "train")])
    training = {
        "sentences": {name: len(each) for name, each in sources.items()},
        "epochs": DEFAULT_EPOCHS,
        "seed": SEED,
    }
    labeller.save(sys.argv[1] if sys.argv[1:] else RESOURCES / "roles", training)
    show("roles_train", {**training, "cpu_seconds": round(time.process_time())})
