format: 1
id: qsofa
title: 'qSOFA: a quick bedside score in suspected infection'
about:
  population: Adults with suspected infection, outside intensive care.
  source: The Sepsis-3 consensus definitions (2016).
  limits: It misses many patients with sepsis, so a low score rules nothing out.
eligibility:
  - {when: infection, otherwise: The score is only for patients with suspected infection.}
questions:
  - {id: infection, text: 'Is an infection suspected?', type: yes_no}
  - {id: breathing, text: Respiratory rate, type: number, unit: per minute, range: [4, 80]}
  - {id: systolic_bp, text: Systolic pressure, type: number, unit: mmHg, range: [30, 300]}
  - {id: confused, text: Altered mental state, help: A Glasgow Coma Scale under 15., type: yes_no}
outcomes:
  - {id: points, text: qSOFA, type: number, unit: points, threshold: 2}
solver:
  kind: formula
  outcomes:
    points: (breathing >= 22) + (systolic_bp <= 100) + confused
examples:
  - text: Two signs, each at its edge
    answers: {infection: yes, breathing: 22, systolic_bp: 100, confused: no}
    expect: {points: {value: 2, verdict: above}}
  - text: Each just short of its edge
    answers: {infection: yes, breathing: 21, systolic_bp: 101, confused: no}
    expect: {points: {value: 0, verdict: below}}
  - text: Two signs decide it, though the third is unknown
    answers: {infection: yes, breathing: 30, confused: yes}
    expect: {points: {status: incomplete, verdict: above}}
  - text: No infection
    answers: {infection: no}
    expect: {points: {status: outside_population}}
