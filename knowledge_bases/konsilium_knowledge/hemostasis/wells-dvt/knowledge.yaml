format: 1
id: wells-dvt
title:
  en: Wells score for deep-vein thrombosis
  ru: Шкала Уэллса для тромбоза глубоких вен
about:
  population:
    en: Adult out-patients in whom deep-vein thrombosis of a leg is suspected.
    ru: Взрослые амбулаторные пациенты с подозрением на тромбоз глубоких вен ноги.
  source: {en: "The two-level Wells score, with ten items.", ru: Двухуровневая шкала Уэллса из десяти пунктов.}
  limits:
    en: >-
      "Unlikely" does not rule thrombosis out without a D-dimer test. Not for pregnancy, in-patients or people on
      anticoagulants. Some tables count surgery within 4 weeks, not 12. The points were compared with public
      summaries, not with the paper's own table.
    ru: >-
      «Маловероятен» не исключает тромбоз без анализа на D-димер. Не для беременных, стационарных пациентов и
      принимающих антикоагулянты. В некоторых таблицах операция учитывается за 4 недели, а не за 12. Баллы
      сверены с открытыми обзорами, а не с таблицей самой статьи.

questions:
  - id: other_diagnosis
    type: yes_no
    text: {en: Another diagnosis is at least as likely, ru: Другой диагноз не менее вероятен}
    help:
      en: Such as cellulitis, a muscle tear or a ruptured Baker's cyst.
      ru: Например, рожа, разрыв мышцы или кисты Бейкера.
  - id: cancer
    type: yes_no
    text: {en: Active cancer, ru: Активное онкологическое заболевание}
    help: {en: "Treated now or within 6 months, or palliative.", ru: Лечение сейчас или в последние 6 месяцев либо паллиативное.}
  - id: paralysis
    type: yes_no
    text: {en: "Paralysis, paresis or a recent cast of the leg", ru: "Паралич, парез или недавняя иммобилизация ноги"}
  - id: bed_or_surgery
    type: yes_no
    text:
      en: Three days in bed lately, or major surgery within 12 weeks
      ru: Недавний постельный режим от 3 дней или большая операция за 12 недель
  - id: earlier_thrombosis
    type: yes_no
    text: {en: Earlier deep-vein thrombosis, ru: Тромбоз глубоких вен в анамнезе}
  - id: tenderness
    type: yes_no
    text: {en: Tenderness along the deep veins, ru: Болезненность по ходу глубоких вен}
  - id: leg_swollen
    type: yes_no
    text: {en: The whole leg is swollen, ru: Отёк всей ноги}
  - id: calf_swollen
    type: yes_no
    text: {en: The calf is at least 3 cm larger than the other, ru: Окружность голени больше другой на 3 см и более}
    help: {en: Measure 10 cm below the tibial tuberosity., ru: Измеряют на 10 см ниже бугристости большеберцовой кости.}
  - id: pitting_oedema
    type: yes_no
    text: {en: Pitting oedema in that leg only, ru: Отёк с ямкой только на больной ноге}
  - id: collateral_veins
    type: yes_no
    text: {en: "Collateral superficial veins, not varicose", ru: Расширенные поверхностные вены (не варикозные)}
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
    when: points < 2
    effort: 5
  - id: age
    type: number
    text: {en: Age, ru: Возраст}
    help: {en: Above 50 the D-dimer cut-off rises with age., ru: После 50 лет порог D-димера растёт с возрастом.}
    unit: {en: years, ru: лет}
    range: [18, 110]
    advice_only: true
    when: points < 2 and known(d_dimer) and d_dimer >= 500

outcomes:
  - id: points
    type: number
    text: {en: Wells score, ru: Сумма по шкале Уэллса}
    threshold: 2
    bands:
      - {when: points < 2, text: {en: Thrombosis unlikely, ru: Тромбоз маловероятен}}
      - {text: {en: Thrombosis likely, ru: Тромбоз вероятен}}

solver:
  kind: formula
  outcomes:
    points: >-
      cancer + paralysis + bed_or_surgery + earlier_thrombosis + tenderness + leg_swollen + calf_swollen
      + pitting_oedema + collateral_veins - 2 * other_diagnosis

advisors:
  - kind: rules
    rules:
      - when: points >= 2
        say:
          en: Thrombosis is likely. The next step is ultrasound, since a normal D-dimer alone cannot rule it out.
          ru: Тромбоз вероятен. Следующий шаг — УЗИ вен, так как один нормальный D-димер его не исключает.
        source: {en: The two-level Wells score, ru: Двухуровневая шкала Уэллса}
      - when: points < 2 and not known(d_dimer)
        say:
          en: Unlikely is not ruled out. Test D-dimer; the cut-off is 500 µg/L, or age × 10 above 50 years.
          ru: «Маловероятен» не значит «исключён». Нужен D-димер; порог — 500 мкг/л, после 50 лет — возраст × 10.
        source: &rule {en: The age-adjusted D-dimer rule, ru: Правило возрастного порога D-димера}
      - when: points < 2 and (d_dimer < 500 or d_dimer < age * 10)
        say:
          en: >-
            D-dimer is below the cut-off (500 µg/L, or age × 10 above 50). The rule calls for no imaging, unless
            the patient is in hospital, pregnant or on an anticoagulant.
          ru: >-
            D-димер ниже порога (500 мкг/л, после 50 лет — возраст × 10). По правилу визуализация не нужна, кроме
            стационарных пациентов, беременных и принимающих антикоагулянты.
        source: *rule
      - when: not known(points)
        say:
          en: >-
            An item is not known. If it could take the score to 2 or more, thrombosis is not ruled out, even by a
            normal D-dimer.
          ru: Известны не все пункты. Если сумма может подняться до 2 и выше, тромбоз не исключён даже при нормальном D-димере.
      - when: d_dimer >= 500 and (not known(age) or d_dimer >= age * 10)
        red_flag: true
        say:
          en: D-dimer reaches the cut-off (500 µg/L, or age × 10 if known to be over 50). Ultrasound is needed.
          ru: D-димер не ниже порога (500 мкг/л; если известен возраст старше 50 — возраст × 10). Нужно УЗИ вен.
        source: *rule

examples:
  - text: {en: A swollen calf after surgery, ru: Отёк голени после операции}
    answers:
      {other_diagnosis: false, cancer: false, paralysis: false, bed_or_surgery: true, earlier_thrombosis: false,
       tenderness: true, leg_swollen: false, calf_swollen: true, pitting_oedema: false, collateral_veins: false}
    expect: {points: {value: 3, verdict: above}}
  - text: {en: Two items already decide it, ru: Двух признаков уже достаточно}
    answers: {other_diagnosis: false, cancer: true, leg_swollen: true}
    expect: {points: {status: incomplete, verdict: above}}
