format: 1
id: wells-pe
title:
  en: Wells score for pulmonary embolism
  ru: Шкала Уэллса для тромбоэмболии лёгочной артерии
about:
  population:
    en: Adults with a stable circulation in whom pulmonary embolism is suspected.
    ru: Взрослые со стабильной гемодинамикой и подозрением на ТЭЛА.
  source:
    en: The two-level Wells score, with the age-adjusted D-dimer rule.
    ru: Двухуровневая шкала Уэллса и правило возрастного порога D-димера.
  limits:
    en: >-
      "Unlikely" does not rule embolism out without a D-dimer test. Not for shock or hypotension, pregnancy, or
      people on anticoagulants. The points were compared with public summaries, not with the paper's own table.
    ru: >-
      «Маловероятна» не исключает ТЭЛА без анализа на D-димер. Не применяется при шоке и гипотензии, беременности
      и приёме антикоагулянтов. Баллы сверены с открытыми обзорами, а не с таблицей самой статьи.

questions:
  - id: dvt_signs
    type: yes_no
    text: {en: Signs of deep-vein thrombosis, ru: Клинические признаки тромбоза глубоких вен}
    help: {en: At least a swollen leg and pain on pressing the deep veins., ru: Как минимум отёк ноги и боль при пальпации глубоких вен.}
  - id: embolism_likeliest
    type: yes_no
    text: {en: Embolism is at least as likely as any other diagnosis, ru: "ТЭЛА не менее вероятна, чем другие диагнозы"}
  - id: fast_pulse
    type: yes_no
    text: {en: Pulse over 100 a minute, ru: Пульс чаще 100 в минуту}
  - id: immobile_or_surgery
    type: yes_no
    text:
      en: Three days immobile, or surgery, within 4 weeks
      ru: Иммобилизация от 3 дней или операция за последние 4 недели
  - id: earlier_thrombosis
    type: yes_no
    text: {en: Earlier deep-vein thrombosis or embolism, ru: Тромбоз глубоких вен или ТЭЛА в анамнезе}
  - id: haemoptysis
    type: yes_no
    text: {en: Haemoptysis, ru: Кровохарканье}
  - id: cancer
    type: yes_no
    text: {en: Active cancer, ru: Активное онкологическое заболевание}
    help: {en: "Treated now or within 6 months, or palliative.", ru: Лечение сейчас или в последние 6 месяцев либо паллиативное.}
  - id: d_dimer
    type: number
    text: {en: D-dimer (fibrinogen-equivalent units), ru: D-димер (в единицах FEU)}
    help:
      en: For mg/L, type the unit too, as in 0.6 mg/L. The cut-off does not hold for D-dimer units (DDU).
      ru: Для мг/л укажите единицу, например 0,6 мг/л. Для единиц DDU этот порог не годится.
    unit: {en: µg/L, ru: мкг/л}
    other_units: {mg/L: 0.001, µg/mL: 0.001, ng/mL: 1, мг/л: 0.001, мкг/мл: 0.001, нг/мл: 1}
    # The floor is high enough to refuse a value in mg/L, which would otherwise read as normal.
    range: [50, 200000]
    advice_only: true
    when: points <= 4
    effort: 5
  - id: age
    type: number
    text: {en: Age, ru: Возраст}
    help: {en: Above 50 the D-dimer cut-off rises with age., ru: После 50 лет порог D-димера растёт с возрастом.}
    unit: {en: years, ru: лет}
    range: [18, 110]
    advice_only: true
    when: points <= 4 and known(d_dimer) and d_dimer >= 500

outcomes:
  - id: points
    type: number
    text: {en: Wells score, ru: Сумма по шкале Уэллса}
    threshold: 4.5
    bands:
      - {when: points <= 4, text: {en: Embolism unlikely, ru: ТЭЛА маловероятна}}
      - {text: {en: Embolism likely, ru: ТЭЛА вероятна}}

solver:
  kind: formula
  outcomes:
    points: >-
      3 * (dvt_signs + embolism_likeliest) + 1.5 * (fast_pulse + immobile_or_surgery + earlier_thrombosis)
      + haemoptysis + cancer

advisors:
  - kind: rules
    rules:
      - when: points > 4
        say:
          en: Embolism is likely. The next step is imaging, since a normal D-dimer cannot rule it out.
          ru: ТЭЛА вероятна. Следующий шаг — визуализация, так как нормальный D-димер её не исключает.
        source: {en: The two-level Wells score, ru: Двухуровневая шкала Уэллса}
      - when: points <= 4 and not known(d_dimer)
        say:
          en: Unlikely is not ruled out. Test D-dimer; the cut-off is 500 µg/L, or age × 10 above 50 years.
          ru: «Маловероятна» не значит «исключена». Нужен D-димер; порог — 500 мкг/л, после 50 лет — возраст × 10.
        source: &rule {en: The age-adjusted D-dimer rule, ru: Правило возрастного порога D-димера}
      - when: points <= 4 and (d_dimer < 500 or d_dimer < age * 10)
        say:
          en: >-
            D-dimer is below the cut-off (500 µg/L, or age × 10 above 50). The rule calls for no imaging, unless
            the patient is hypotensive, pregnant or on an anticoagulant.
          ru: >-
            D-димер ниже порога (500 мкг/л, после 50 лет — возраст × 10). По правилу визуализация не нужна, если
            нет гипотензии, беременности и приёма антикоагулянтов.
        source: *rule
      - when: not known(points)
        say:
          en: >-
            An item is not known. If it could take the score above 4, embolism is not ruled out, even by a
            normal D-dimer.
          ru: Известны не все пункты. Если сумма может подняться выше 4, ТЭЛА не исключена даже при нормальном D-димере.
      - when: d_dimer >= 500 and (not known(age) or d_dimer >= age * 10)
        red_flag: true
        say:
          en: D-dimer reaches the cut-off (500 µg/L, or age × 10 if known to be over 50). Imaging is needed.
          ru: D-димер не ниже порога (500 мкг/л; если известен возраст старше 50 — возраст × 10). Нужна визуализация.
        source: *rule

examples:
  - text: {en: Four points are still unlikely, ru: Четыре балла — ещё «маловероятна»}
    answers:
      {dvt_signs: false, embolism_likeliest: true, fast_pulse: false, immobile_or_surgery: false,
       earlier_thrombosis: false, haemoptysis: true, cancer: false}
    expect: {points: {value: 4, verdict: below}}
  - text: {en: Two items already decide it, ru: Двух признаков уже достаточно}
    answers: {dvt_signs: true, fast_pulse: true}
    expect: {points: {status: incomplete, verdict: above}}
