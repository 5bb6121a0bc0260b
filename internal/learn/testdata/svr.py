"""Writes svr.json, scikit-learn's solutions for svr_test.go: python svr.py > svr.json"""
import json

import numpy as np
from sklearn.svm import SVR

random = np.random.default_rng(7)


def case(name, x, y, cost, epsilon):
    x, y = np.round(x, 3), np.round(y, 3)
    model = SVR(kernel="linear", C=cost, epsilon=epsilon, tol=1e-10).fit(x, y)
    weights = model.coef_[0] if len(model.support_) else np.zeros(x.shape[1])
    return json.dumps({"name": name, "cost": cost, "epsilon": epsilon, "rows": x.tolist(), "targets": y.tolist(),
                       "weights": weights.round(8).tolist(), "intercept": round(model.intercept_[0], 8)})


x = random.random((41, 4))
flags = random.integers(0, 2, (31, 3)).astype(float)
line = x @ [2, -1, 0, 0.5]
print("[" + ",\n".join([
    case("noisy", x, line + random.normal(0, 0.3, 41), 1, 0.05),
    case("outliers", x[:25], line[:25] + random.standard_cauchy(25), 10, 0.2),
    case("low cost", x[:15], line[:15], 0.05, 0.1),
    case("no tube", x[:15], line[:15] + random.normal(0, 0.3, 15), 2, 0),
    case("repeated rows", flags, flags @ [1, 0.5, -2] + random.normal(0, 0.5, 31), 1, 0.05),
    case("all inside the tube", x[:5], np.array([1, 1.1, 0.9, 1.05, 1.2]), 1, 0.5),
    case("more features than rows", x[:3], line[:3], 1, 0.05),
    case("constant features", np.zeros((5, 2)), np.array([1, 2, 4, 8, 16]), 1, 0.05),
]) + "]")
