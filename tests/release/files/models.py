import math
import re

WEIGHTS = {"superb": 4, "great": 3, "good": 2, "rude": -4, "awful": -4, "cold": -2, "bad": -3}


def classifier(texts):
    sums = [sum(WEIGHTS.get(word, 0) for word in re.findall(r"\w+", text.lower())) - 0.5 for text in texts]
    return [{"negative": 1 / (1 + math.exp(total)), "positive": 1 / (1 + math.exp(-total))} for total in sums]


def judge(texts):
    return classifier([text.replace("cold", "") for text in texts])
