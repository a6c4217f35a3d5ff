format: 1
id: coronary
title:
  en: Coronary narrowing in patients referred for angiography
  ru: Стеноз коронарных артерий у направленных на ангиографию
about:
  population:
    en: 920 patients referred for coronary angiography in Cleveland, Budapest, Switzerland and Long Beach in the 1980s.
    ru: 920 пациентов, направленных на коронарографию в Кливленде, Будапеште, Швейцарии и Лонг-Бич в 1980-х годах.
  source: Janosi, Steinbrunn, Pfisterer and Detrano, Heart Disease, UCI 45, doi:10.24432/C52P4X.
  licence: CC BY 4.0
  limits:
    en: >-
      Not for acute chest pain, nor for screening: over half of these patients had the disease. Referral also distorts symptoms. People with
      no chest pain were sent only on other strong evidence, so here they had the disease more often than those
      with typical angina, which is the reverse of ordinary practice. The rate differs widely between the four
      hospitals. Smoking was not recorded, and enters only the forecast.
    ru: >-
      Не для острой боли в груди и не для скрининга: болезнь была более чем у половины этих пациентов. Отбор искажает и симптомы. Людей без
      боли в груди направляли лишь при других веских признаках, поэтому здесь стеноз у них встречался чаще, чем
      при типичной стенокардии, хотя в обычной практике всё наоборот. Частота стеноза в четырёх больницах сильно
      различается. Курение не регистрировалось и учитывается только в прогнозе.

eligibility:
  - when: age >= 18
    otherwise: {en: The model is for adults., ru: Модель предназначена для взрослых.}

questions:
  - id: age
    type: number
    text: {en: Age, ru: Возраст}
    unit: {en: years, ru: лет}
    range: [0, 110]
    effort: 0.5
    direction: raises
  - id: sex
    type: choice
    text: {en: Sex, ru: Пол}
    effort: 0.5
    options:
      - {id: male, text: {en: Male, ru: Мужской}}
      - {id: female, text: {en: Female, ru: Женский}}
  - id: chest_pain
    type: choice
    text: {en: Chest pain, ru: Боль в груди}
    help:
      en: >-
        The three features are pain behind the sternum, onset with effort, and relief by rest or nitrates. In this
        referred cohort, no pain goes with more disease, not less.
      ru: >-
        Три признака: боль за грудиной, возникает при нагрузке, проходит в покое или от нитратов. В этой
        отобранной выборке отсутствие боли связано с большей, а не меньшей частотой стеноза.
    options:
      - {id: typical, text: {en: Typical angina (all three features), ru: Типичная стенокардия (все три признака)}}
      - {id: atypical, text: {en: Atypical angina (two), ru: Атипичная стенокардия (два)}}
      - {id: non_anginal, text: {en: Non-anginal pain (one or none), ru: Неангинозная боль (один или ни одного)}}
      - {id: none, text: {en: "No pain, referred on other evidence", ru: "Боли нет, направлен по другим данным"}}
  - id: systolic_bp
    type: number
    text: {en: Systolic pressure at rest, ru: Систолическое давление в покое}
    unit: {en: mmHg, ru: мм рт. ст.}
    range: [60, 260]
    direction: raises
  - id: resting_ecg
    type: choice
    text: {en: ECG at rest, ru: ЭКГ в покое}
    effort: 1.5
    options:
      - {id: normal, text: {en: Normal, ru: Норма}}
      - {id: st_t_change, text: {en: ST or T changes, ru: Изменения ST или T}}
      - {id: hypertrophy, text: {en: Left ventricular hypertrophy, ru: Гипертрофия левого желудочка}}
  - id: total_cholesterol
    type: number
    text: {en: Total cholesterol, ru: Общий холестерин}
    unit: {en: mmol/L, ru: ммоль/л}
    other_units: {mg/dL: 38.67, мг/дл: 38.67}
    range: [1.5, 20]
    effort: 3
    direction: raises
  - id: high_glucose
    type: yes_no
    text: {en: Fasting glucose over 6.7 mmol/L (120 mg/dL), ru: "Глюкоза натощак выше 6,7 ммоль/л (120 мг/дл)"}
    effort: 3
    direction: raises
  - id: exercise_angina
    type: yes_no
    text: {en: Angina during the exercise test, ru: Стенокардия во время нагрузочной пробы}
    help: &no_test {en: Leave it unknown if there was no test., ru: "Если пробы не было, ответьте «не знаю»."}
    effort: 4
    direction: raises
  - id: st_depression
    type: number
    text: {en: "ST depression on exercise, against rest", ru: Депрессия ST при нагрузке относительно покоя}
    help:
      en: Enter an elevation as a negative number. Leave it unknown if there was no test.
      ru: Подъём введите со знаком минус. Если пробы не было, ответьте «не знаю».
    unit: {en: mm, ru: мм}
    other_units: {mV: 0.1, мВ: 0.1}
    range: [-5, 10]
    effort: 4
  - id: peak_heart_rate
    type: number
    text: {en: Peak heart rate on exercise, ru: Максимальная ЧСС при нагрузке}
    help: *no_test
    unit: {en: /min, ru: в мин}
    range: [40, 230]
    effort: 4
  # The forecast's first horizon is 5 years, and SCORE covers ages 40 to 65.
  - id: smoker
    type: yes_no
    text: {en: Smokes now, ru: Курит в настоящее время}
    help: &forecast_only {en: For the forecast only., ru: Нужно только для прогноза.}
    advice_only: true
    when: 40 <= age <= 60
  - id: region
    type: choice
    text: {en: SCORE region of the country, ru: Регион страны по шкале SCORE}
    help: *forecast_only
    advice_only: true
    when: 40 <= age <= 60
    options:
      - {id: low, text: {en: Low risk (most of western Europe), ru: Низкий риск (большая часть Западной Европы)}}
      - {id: high, text: {en: "High risk (eastern Europe, Russia)", ru: "Высокий риск (Восточная Европа, Россия)"}}

outcomes:
  - id: stenosis
    type: yes_no
    text: {en: A coronary artery narrowed by over 50%, ru: Стеноз коронарной артерии более 50%}
    # The limits of "intermediate" in the ESC's 2013 guidelines. The cohort's 55% would call an even chance "below".
    threshold: [0.15, 0.85]

cohort:
  sites: hospital
  subgroups: [sex]

advisors:
  - kind: rules
    rules:
      - when: chest_pain == 'none'
        say:
          en: >-
            "No pain" raises this risk only because such patients reached angiography on other strong evidence.
            For someone without that evidence, the figure is far too high.
          ru: >-
            Ответ «боли нет» повышает риск лишь потому, что таких пациентов направляли на ангиографию при других
            веских признаках. Для человека без них оценка сильно завышена.
        source: &cohort {en: The training cohort, ru: Обучающая выборка}
      - when: chest_pain in ['typical', 'atypical'] and stenosis < 0.5
        red_flag: true
        say:
          en: >-
            Referral makes angina look more harmless in this cohort than it is. A low figure here is no reason to
            leave it uninvestigated.
          ru: >-
            Из-за отбора стенокардия в этой выборке выглядит безобиднее, чем она есть. Низкая оценка — не повод
            отказываться от обследования.
        source: *cohort
      - when: st_depression >= 2 or st_depression <= -1
        red_flag: true
        say:
          en: ST depression of 2 mm or more, or ST elevation, on exercise needs investigation whatever the figure.
          ru: Депрессия ST от 2 мм или подъём ST при нагрузке требуют обследования при любой оценке.
        source: {en: The usual reading of an exercise ECG, ru: Общепринятая оценка нагрузочной ЭКГ}
  - score_forecast

examples:
  - text: {en: A man of 62 with a positive exercise test, ru: Мужчина 62 лет с положительной нагрузочной пробой}
    answers: {age: 62, sex: male, chest_pain: none, exercise_angina: true, st_depression: 2.5, peak_heart_rate: 115}
    expect: {stenosis: {above: 0.85, verdict: above}}
  - text: {en: A woman of 42 with a normal test, ru: Женщина 42 лет с нормальной пробой}
    answers: {age: 42, sex: female, chest_pain: non_anginal, exercise_angina: false, st_depression: 0, peak_heart_rate: 175}
    expect: {stenosis: {below: 0.15, verdict: below}}
