import inspect

import pytest

import cnrc_sts
from cnrc_sts.fitting.options import TrainingOptions


def test_a_function_shows_the_keywords_that_it_shares():
    parameters = inspect.signature(cnrc_sts.ablate).parameters
    assert parameters.keys() == {"data", "subsets", "test", "plot", *TrainingOptions.__annotations__}
    assert (parameters["seed"].default, parameters["seed"].annotation) == (0, int)
    assert "    folds: hold out rows or whole sets" in cnrc_sts.ablate.__doc__.splitlines()


def test_an_unknown_keyword_is_refused_and_not_swallowed(examples):
    with pytest.raises(TypeError, match=r"train\(\) got an unexpected keyword argument 'sede'"):
        cnrc_sts.train(examples, sede=1)
    with pytest.raises(TypeError, match="'resume'"):
        cnrc_sts.check_files(cnrc_sts.load(), examples / "locale", resume=True)


def test_a_value_that_is_no_choice_is_refused(examples):
    with pytest.raises(cnrc_sts.InputError, match="`layer` must be linear, svr or boosting, not 'tree'"):
        cnrc_sts.train(examples, layer="tree")
