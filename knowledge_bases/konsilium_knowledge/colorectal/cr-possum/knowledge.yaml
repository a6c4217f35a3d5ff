format: 1
id: cr-possum
title:
  en: "CR-POSSUM: death after colorectal surgery"
  ru: "CR-POSSUM: смерть после колоректальной операции"
about:
  population:
    en: Adults having elective or emergency colorectal surgery.
    ru: Взрослые, которым выполняют плановую или экстренную колоректальную операцию.
  source: Tekkis et al., Br J Surg 2004.
  limits:
    en: >-
      It had an AUROC of 0.74 in 2,749 Spanish operations (PMC5789585), and predicted about nine times too many
      deaths in a modern enhanced-recovery series (PMC6208691). The size of the operation marks the prognosis:
      the score cannot say that a smaller one would be safer. The points were compared with public summaries,
      not with the paper's own table, and those for heart failure and operation size have one source only.
    ru: >-
      На 2749 операциях в Испании AUROC составила 0,74 (PMC5789585), а в современной серии с ускоренным
      восстановлением шкала завысила летальность примерно в девять раз (PMC6208691). Объём операции отражает
      прогноз: из шкалы не следует, что меньшая операция безопаснее. Баллы сверены с открытыми обзорами, а не с
      таблицей статьи; баллы за сердечную недостаточность и объём операции взяты из одного источника.

eligibility:
  - when: age >= 18
    otherwise: {en: CR-POSSUM is for adults., ru: Шкала CR-POSSUM предназначена для взрослых.}

questions:
  - id: age
    type: number
    text: {en: Age, ru: Возраст}
    help: {en: In completed years., ru: Полных лет.}
    unit: {en: years, ru: лет}
    range: [0, 120]
  - id: heart_failure
    type: choice
    text: {en: Heart failure, ru: Сердечная недостаточность}
    ordered: true
    options:
      - {id: none_or_mild, text: {en: None or mild, ru: Нет или лёгкая}}
      - {id: moderate, text: {en: Moderate, ru: Умеренная}}
      - {id: severe, text: {en: Severe, ru: Тяжёлая}}
  - id: systolic_bp
    type: number
    text: {en: Systolic pressure before surgery, ru: Систолическое давление перед операцией}
    unit: {en: mmHg, ru: мм рт. ст.}
    range: [30, 300]
  - id: pulse
    type: number
    text: {en: Pulse before surgery, ru: Пульс перед операцией}
    unit: {en: /min, ru: в мин}
    range: [20, 250]
  - id: urea
    type: number
    text: {en: Serum urea, ru: Мочевина сыворотки}
    help:
      en: For urea nitrogen, type the unit too, as in 28 mg/dL BUN.
      ru: Для азота мочевины укажите единицу, например 28 mg/dL BUN.
    unit: {en: mmol/L, ru: ммоль/л}
    other_units: {mg/dL BUN: 2.8, mg/dL urea: 6, мг/дл азота мочевины: 2.8, мг/дл мочевины: 6}
    range: [0.5, 100]
    effort: 3
  - id: haemoglobin
    type: number
    text: {en: Haemoglobin, ru: Гемоглобин}
    help:
      en: For g/L, type the unit too, as in 125 g/L.
      ru: Для г/л укажите единицу, например 125 г/л.
    unit: {en: g/dL, ru: г/дл}
    other_units: {g/L: 10, г/л: 10}
    range: [2, 25]
    effort: 3
  - id: urgency
    type: choice
    text: {en: Urgency of the operation, ru: Срочность операции}
    ordered: true
    options:
      - {id: elective, text: {en: Elective, ru: Плановая}}
      - {id: urgent, text: {en: Urgent, ru: Срочная}}
      - {id: emergency, text: {en: Emergency, ru: Экстренная}}
  - id: operation_size
    type: choice
    text: {en: Size of the operation, ru: Объём операции}
    ordered: true
    options:
      - {id: minor, text: {en: Minor, ru: Малая}}
      - {id: intermediate, text: {en: Intermediate, ru: Средняя}}
      - {id: major, text: {en: Major, ru: Большая}}
      - {id: complex_major, text: {en: Complex major, ru: Расширенная}}
  - id: soiling
    type: choice
    text: {en: Peritoneal soiling, ru: Загрязнение брюшной полости}
    ordered: true
    options:
      - {id: none_or_serous, text: {en: "None, or serous fluid", ru: Нет или серозный выпот}}
      - {id: local_pus, text: {en: Local pus, ru: Отграниченный гной}}
      - {id: free_pus_or_faeces, text: {en: Free pus or faeces, ru: Свободный гной или кал}}
  - id: stage
    type: choice
    text: {en: Cancer stage, ru: Стадия рака}
    ordered: true
    options:
      - {id: none_or_a_b, text: {en: "No cancer, or Dukes A or B", ru: Рака нет либо Dukes A или B}}
      - {id: c, text: {en: Dukes C (lymph nodes), ru: Dukes C (лимфоузлы)}}
      - {id: d, text: {en: Dukes D (distant spread), ru: Dukes D (отдалённые метастазы)}}

outcomes:
  - {id: death, type: yes_no, text: {en: Death in hospital, ru: Смерть в стационаре}}

solver:
  kind: formula
  terms:
    physiology: >-
      (1 if age <= 60 else 3 if age <= 70 else 4 if age <= 80 else 8)
      + {'none_or_mild': 1, 'moderate': 2, 'severe': 3}[heart_failure]
      + (3 if systolic_bp < 90 else 1 if 100 <= systolic_bp <= 170 else 2)
      + (1 if 40 <= pulse <= 100 else 2 if 100 < pulse <= 120 else 3)
      + (1 if urea <= 10 else 2 if urea <= 15 else 3)
      + (1 if 13 <= haemoglobin <= 16 else 2 if 10 <= haemoglobin <= 18 else 3)
    operation: >-
      {'minor': 1, 'intermediate': 3, 'major': 4, 'complex_major': 8}[operation_size]
      + {'none_or_serous': 1, 'local_pus': 2, 'free_pus_or_faeces': 3}[soiling]
      + {'none_or_a_b': 1, 'c': 2, 'd': 3}[stage]
      + {'elective': 1, 'urgent': 3, 'emergency': 8}[urgency]
    logit: -9.167 + 0.338 * physiology + 0.308 * operation
  outcomes:
    death: 1 / (1 + exp(-logit))

examples:
  - text: {en: "Physiology 12, operation 8", ru: "Физиологических баллов 12, операционных 8"}
    answers:
      {age: 75, heart_failure: moderate, systolic_bp: 130, pulse: 80, urea: 12, haemoglobin: 11,
       urgency: elective, operation_size: major, soiling: none_or_serous, stage: c}
    expect: {death: {value: 0.0661742, within: 0.000001}}
