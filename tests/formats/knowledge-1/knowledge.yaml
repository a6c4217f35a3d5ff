format: 1
id: clinic
title: {en: Simulated clinic, ru: Учебная клиника}
about: {population: Simulated patients, limits: For tests only}
questions:
  - {id: age, text: {en: Age, ru: Возраст}, type: number, unit: years, range: [18, 110]}
  - {id: smoker, text: 'Smokes?', type: yes_no, control: true, direction: raises}
  - {id: packs, text: Packs a day, type: number, range: [0, 10], when: smoker, otherwise: 0}
  - {id: cholesterol, text: Cholesterol, type: number, unit: mmol/L, range: [1, 20],
     other_units: {mg/dL: 38.67}}
  - {id: pain, text: Pain, type: choice, options: [none, dull, sharp]}
  - {id: noise, text: Shoe size, type: number, range: [20, 60]}
outcomes:
  - {id: died, text: {en: Death, ru: Смерть}, type: yes_no}
  - {id: grade, text: Grade, type: choice, ordered: true, options: [mild, moderate, severe]}
  - {id: stay, text: Stay, type: number, unit: days}
