"""What `qa` gains from the comparer, by cross-validation: `python -m experiments.models.qa_on_comparer`."""

import cnrc_sts
from cnrc_sts.fitting.experiment import prepare
from cnrc_sts.fitting.options import TrainingOptions
from experiments.assessment.reporting import interval
from experiments.models.train import training_of

if __name__ == "__main__":
    data, options = training_of("qa")
    predicted = []
    for name in ("qa", "qa@1"):
        experiment = prepare(data, TrainingOptions(preset=name, **options))
        predicted.append(experiment.validation.predictions(range(len(experiment.names)), isotonic=False))
    gain = cnrc_sts.compare((experiment.validation.gold, *predicted))
    print(f"qa {gain['pearson_a']:.3f}, qa@1 {gain['pearson_b']:.3f}")
    print(f"Gain {gain['difference']:+.3f} {interval(gain['interval'])}, p = {gain['p_value']:.3f}")
