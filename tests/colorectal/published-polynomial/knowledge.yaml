format: 1
id: published-polynomial
title: The published polynomial equation, on coded inputs
about:
  population: None. This is arithmetic on codes, not a model of patients.
  source: >-
    The 79 weights of Mishin, Arzamastsev and Zenkova, 2012. Weights 44, 66 and 79 were repaired from scanning
    damage, and the equation is our reading of a garbled one.
  limits: The paper does not say how it coded its inputs. Never use this to advise on a patient.

questions:
  - {id: x1, type: number, range: [-100, 100]}
  - {id: x2, type: number, range: [-100, 100]}
  - {id: x3, type: number, range: [-100, 100]}
  - {id: x4, type: number, range: [-100, 100]}
  - {id: x5, type: number, range: [-100, 100]}
  - {id: x6, type: number, range: [-100, 100]}
  - {id: x7, type: number, range: [-100, 100]}
  - {id: x8, type: number, range: [-100, 100]}
  - {id: x9, type: number, range: [-100, 100]}
  - {id: x10, type: number, range: [-100, 100]}
  - {id: x11, type: number, range: [-100, 100]}
  - {id: x12, type: number, range: [-100, 100]}
  - {id: x13, type: number, range: [-100, 100]}
  - {id: x14, type: number, range: [-100, 100]}
  - {id: x15, type: number, range: [-100, 100]}
  - {id: x16, type: number, range: [-100, 100]}
  - {id: x17, type: number, range: [-100, 100]}
  - {id: x18, type: number, range: [-100, 100]}
  - {id: x19, type: number, range: [-100, 100]}
  - {id: x20, type: number, range: [-100, 100]}
  - {id: x21, type: number, range: [-100, 100]}
  - {id: x22, type: number, range: [-100, 100]}
  - {id: x23, type: number, range: [-100, 100]}
  - {id: x24, type: number, range: [-100, 100]}

outcomes:
  - {id: y, text: The equation's value, type: number}

solver: {kind: polynomial, coefficients: weights.txt}
