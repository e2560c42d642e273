"""What `qa` gains from the comparer, by cross-validation: `python -m experiments.models.qa_on_comparer`."""

import cnrc_sts
from cnrc_sts.fitting.experiment import prepare
from cnrc_sts.fitting.options import TrainingOptions
from cnrc_sts.networks.hub import DEFAULT_ENCODER
from cnrc_sts.networks.tuned import COMPARER
from experiments.assessment.reporting import interval
from experiments.models.train import training_of

if __name__ == "__main__":
    data, options = training_of("qa")
    predicted = []
    for encoder in (COMPARER, DEFAULT_ENCODER):
        experiment = prepare(data, TrainingOptions(preset="qa", encoder=encoder, **options))
        predicted.append(experiment.validation.predictions(range(len(experiment.names)), isotonic=False))
    gain = cnrc_sts.compare((experiment.validation.gold, *predicted))
    print(f"With the comparer {gain['pearson_a']:.3f}, without {gain['pearson_b']:.3f}")
    print(f"Gain {gain['difference']:+.3f} {interval(gain['interval'])}, p = {gain['p_value']:.3f}")
