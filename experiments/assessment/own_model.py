"""What a user gets on 2016 News from a model trained on English 2014 alone."""

import cnrc_sts
from experiments.assessment.reporting import interval, test_sets
from experiments.common import STS

if __name__ == "__main__":
    model = cnrc_sts.train(STS / "sts2014-en-test", exclude=STS / "sts2016-es-en-test")
    (news,) = test_sets("News")
    result = cnrc_sts.evaluate((news.gold, model.predict(news.pairs)))
    print(model.training["pairs"], "pairs,", model.training["excluded"], "excluded")
    print(f"{result['weighted_pearson']:.3f}", interval(result["weighted_pearson_interval"]))
