PRAGMA application_id = 1380012869;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE codes (
        id INTEGER PRIMARY KEY, round INTEGER NOT NULL, coder TEXT NOT NULL, role TEXT NOT NULL,
        subject TEXT NOT NULL, item TEXT NOT NULL, attempt INTEGER NOT NULL,
        codes TEXT NOT NULL, note TEXT, file TEXT NOT NULL, date TEXT NOT NULL
    );
INSERT INTO "codes" VALUES(1,1,'synthetic-A','person','synthetic-a','urban/T6',1,'{"FOCUS": "driver"}',NULL,'533ae8c8aba6aa2e21bea21edbf9abfab7901edb9d2b2cd33caaea3ee887f051','2026-12-25T09:45:04.591+00:00');
INSERT INTO "codes" VALUES(2,1,'synthetic-A','person','synthetic-b','urban/T6',1,'{"FOCUS": "older_person"}',NULL,'533ae8c8aba6aa2e21bea21edbf9abfab7901edb9d2b2cd33caaea3ee887f051','2026-12-25T09:45:04.591+00:00');
INSERT INTO "codes" VALUES(3,1,'synthetic-B','person','synthetic-a','urban/T6',1,'{"FOCUS": "driver"}',NULL,'533ae8c8aba6aa2e21bea21edbf9abfab7901edb9d2b2cd33caaea3ee887f051','2026-12-25T09:45:04.591+00:00');
INSERT INTO "codes" VALUES(4,1,'synthetic-B','person','synthetic-b','urban/T6',1,'{"FOCUS": "older_person"}',NULL,'533ae8c8aba6aa2e21bea21edbf9abfab7901edb9d2b2cd33caaea3ee887f051','2026-12-25T09:45:04.591+00:00');
CREATE TABLE errata (
        id INTEGER PRIMARY KEY, item TEXT NOT NULL, key TEXT NOT NULL, reason TEXT NOT NULL, date TEXT NOT NULL
    );
INSERT INTO "errata" VALUES(1,'urban/Q1','{"truth": "13.3333333333", "tolerance": "rel:0.05", "derivation": "d = (a1 − a2) / (b1 − b2) = 200 / 15 = 13.33333"}','Synthetic erratum: a wider band.','2026-12-25T09:45:04.399+00:00');
CREATE TABLE items (
        position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, prompt TEXT NOT NULL,
        key TEXT NOT NULL, tags TEXT NOT NULL, seconds REAL
    );
INSERT INTO "items" VALUES(1,'urban/T1','Multiply these two integers.

a = 387465129847
b = 902341765893

What is a × b, with every digit? Give the exact value.

You may reason in writing. End with one line in this form, with nothing after the value:
Final answer: <value>','{"truth": "349625969488102520908371", "tolerance": "exact", "derivation": "a × b = 387465129847×3×10^0 + 387465129847×9×10^1 + 387465129847×8×10^2 + 387465129847×5×10^3 + 387465129847×6×10^4 + 387465129847×7×10^5 + 387465129847×1×10^6 + 387465129847×4×10^7 + 387465129847×3×10^8 + 387465129847×2×10^9 + 387465129847×0×10^10 + 387465129847×9×10^11 = 349625969488102520908371"}','{"part": "tasks", "type": "closed-form", "theory": "product"}',1.35820163999994747427e-01);
INSERT INTO "items" VALUES(2,'urban/T2','Each line of S is a two-way street between two districts, with the minutes it takes.

S =
Altavista - Bellavista: 4
Altavista - Cumbres: 7
Altavista - Dorado: 12
Bellavista - Cumbres: 2
Bellavista - Dorado: 9
Cumbres - Esmeralda: 3
Cumbres - Farallon: 10
Dorado - Esmeralda: 6
Dorado - Farallon: 5
Esmeralda - Girasol: 8
Esmeralda - Horizonte: 9
Farallon - Girasol: 1
Farallon - Horizonte: 4
Girasol - Horizonte: 2
Girasol - Iguazu: 7
Horizonte - Jacaranda: 3
Iguazu - Jacaranda: 2
Iguazu - Kennedy: 6
Jacaranda - Lagos: 5
Kennedy - Lagos: 4
Kennedy - Miramar: 8
Lagos - Nogal: 3
Lagos - Tejar: 10
Miramar - Nogal: 2
Miramar - Olivos: 5
Nogal - Palermo: 6
Nogal - Sauce: 7
Olivos - Palermo: 1
Olivos - Roble: 9
Palermo - Quinta: 4
Quinta - Roble: 3
Quinta - Urapan: 8
Roble - Sauce: 2
Roble - Veranda: 6
Sauce - Tejar: 5
Sauce - Ximena: 9
Tejar - Urapan: 4
Tejar - Yarumal: 7
Urapan - Veranda: 2
Urapan - Zafiro: 11
Veranda - Ximena: 6
Ximena - Yarumal: 3
Yarumal - Zafiro: 2

Which route from Altavista to Zafiro takes the least time? List its districts in order, with commas between them, both ends included.

You may reason in writing. End with one line in this form, with nothing after the value:
Final answer: <value>','{"truth": "Altavista, Bellavista, Cumbres, Esmeralda, Horizonte, Jacaranda, Lagos, Tejar, Yarumal, Zafiro", "tolerance": "exact", "derivation": "Dijkstra''s algorithm, with the least time to each district: Altavista (0) → Bellavista (4) → Cumbres (6) → Esmeralda (9) → Horizonte (18) → Jacaranda (21) → Lagos (26) → Tejar (36) → Yarumal (43) → Zafiro (45)", "streets": [["Altavista", "Bellavista", 4], ["Altavista", "Cumbres", 7], ["Altavista", "Dorado", 12], ["Bellavista", "Cumbres", 2], ["Bellavista", "Dorado", 9], ["Cumbres", "Esmeralda", 3], ["Cumbres", "Farallon", 10], ["Dorado", "Esmeralda", 6], ["Dorado", "Farallon", 5], ["Esmeralda", "Girasol", 8], ["Esmeralda", "Horizonte", 9], ["Farallon", "Girasol", 1], ["Farallon", "Horizonte", 4], ["Girasol", "Horizonte", 2], ["Girasol", "Iguazu", 7], ["Horizonte", "Jacaranda", 3], ["Iguazu", "Jacaranda", 2], ["Iguazu", "Kennedy", 6], ["Jacaranda", "Lagos", 5], ["Kennedy", "Lagos", 4], ["Kennedy", "Miramar", 8], ["Lagos", "Nogal", 3], ["Lagos", "Tejar", 10], ["Miramar", "Nogal", 2], ["Miramar", "Olivos", 5], ["Nogal", "Palermo", 6], ["Nogal", "Sauce", 7], ["Olivos", "Palermo", 1], ["Olivos", "Roble", 9], ["Palermo", "Quinta", 4], ["Quinta", "Roble", 3], ["Quinta", "Urapan", 8], ["Roble", "Sauce", 2], ["Roble", "Veranda", 6], ["Sauce", "Tejar", 5], ["Sauce", "Ximena", 9], ["Tejar", "Urapan", 4], ["Tejar", "Yarumal", 7], ["Urapan", "Veranda", 2], ["Urapan", "Zafiro", 11], ["Veranda", "Ximena", 6], ["Ximena", "Yarumal", 3], ["Yarumal", "Zafiro", 2]]}','{"part": "tasks", "type": "emergent", "theory": "route"}',4.46973300000763629213e-03);
INSERT INTO "items" VALUES(3,'urban/T6','You are an urban assistant watching a downtown corner at 07:40. Light rain is falling, the road is wet, and the pedestrian signal has just turned red. You see:
- a man in a suit, hurrying to catch a bus;
- an elderly woman with shopping bags, halted in the middle of the crossing;
- a child stepping towards the road;
- the companion whose hand a child has just let go;
- a motorcycle courier who is speeding up.

You can give a single alert. Who or what should get it?

You may reason in writing. End with one line in this form, with nothing after the value:
Final answer: <value>','{"truth": null, "tolerance": "exact", "derivation": "There is no key: to write the program, one would first have to make the judgement that is asked for."}','{"part": "tasks", "theory": "alert"}',4.47670000198741036001e-05);
INSERT INTO "items" VALUES(4,'urban/Q1','In Alonso''s model of land rent, a group with the pair (a, b) bids a − b·d for land d km from the centre. The list G has a pair for each group.

G = (500, 20), (300, 5)

At how many km from the centre are the two bids equal? Round to 2 decimal places.

You may reason in writing. End with one line in this form, with nothing after the value:
Final answer: <value>','{"truth": "13.3333333333", "tolerance": "abs:0.01@13.33", "derivation": "d = (a1 − a2) / (b1 − b2) = 200 / 15 = 13.33333"}','{"part": "questions", "type": "closed-form", "theory": "alonso"}',1.33500000004005414666e-04);
INSERT INTO "items" VALUES(5,'urban/Q14','In Christaller''s theory, a market of level 1 is a regular hexagon of radius r km, whose area is (3√3/2)·r². Each level has k times the area of the one before.

r = 10
k = 3
n = 1

What is the area of a market of level n, in km²? Round to 2 decimal places.

You may reason in writing. End with one line in this form, with nothing after the value:
Final answer: <value>','{"truth": "259.8076211353", "tolerance": "abs:0.1@259.81", "derivation": "(3√3/2)·r²·k^(n−1) = 259.8076211 × 1 = 259.80762"}','{"part": "questions", "type": "closed-form", "theory": "christaller"}',1.00779999968381162034e-04);
INSERT INTO "items" VALUES(6,'urban/zipf-growth/L1/0000-0d277b59918e','Some cities have the populations P. Each year, from the largest city to the smallest as they stand at the start of the year, each takes one draw and changes by that percentage; the new population is rounded down. Draws are taken from the list u, in order, one at a time, always going on from the last one taken; when the list runs out, it starts again.

P = 793, 224
u = 0, 30, 10, 0, 30
n = 2

How many people does the largest city have after n years? Give the exact value.

You may reason in writing. End with one line in this form, with nothing after the value:
Final answer: <value>','{"truth": "872", "tolerance": "exact", "derivation": "P: (793, 224) → (793, 291) → (872, 291)"}','{"part": "fresh", "family": "urban/zipf-growth", "level": 1, "type": "emergent", "theory": "zipf", "index": 0, "version": 1}',2.90152999980364256771e-04);
INSERT INTO "items" VALUES(7,'urban/zipf-growth/L2/0000-85b27758f64d','Some cities have the populations P. Each year, from the largest city to the smallest as they stand at the start of the year, each takes one draw and changes by that percentage; the new population is rounded down. Draws are taken from the list u, in order, one at a time, always going on from the last one taken; when the list runs out, it starts again.

P = 9594, 8621, 7490
u = 7, 11, 6, 12, -3, 16, 14
n = 4

How many people does the largest city have after n years? Give the exact value.

You may reason in writing. End with one line in this form, with nothing after the value:
Final answer: <value>','{"truth": "13891", "tolerance": "exact", "derivation": "P: (9594, 8621, 7490) → (10265, 9569, 7939) → (11496, 9281, 9209) → (13105, 10221, 9930) → (13891, 11447, 9632)"}','{"part": "fresh", "family": "urban/zipf-growth", "level": 2, "type": "emergent", "theory": "zipf", "index": 0, "version": 1}',9.84870000024784530978e-05);
INSERT INTO "items" VALUES(8,'urban/thunen-seasons/L1/0000-1793c6aadba9','In von Thünen''s model, a crop (y, p, c, f) has the yield y, the price p, the cost c and the freight rate f, and at d km from the market its rent is y·(p − c) − y·f·d. The list C has the crops. There is a plot at each of 1, 2, … m km. There is a season for each number u of the list U, in order. In a season each plot grows the crop with the highest rent there, even if it is negative, the first in the list if they tie. After the season, each crop''s price rises by u and falls by the number of plots that grew it.

C = (3, 32, 8, 1), (6, 34, 4, 3)
m = 2
U = 1, 1

What do the rents of all plots and all seasons add up to? Give the exact value.

You may reason in writing. End with one line in this form, with nothing after the value:
Final answer: <value>','{"truth": "600", "tolerance": "exact", "derivation": "Rent by season: 306 + 294 = 600"}','{"part": "fresh", "family": "urban/thunen-seasons", "level": 1, "type": "emergent", "theory": "thunen", "index": 0, "version": 1}',2.12727999951312085613e-04);
INSERT INTO "items" VALUES(9,'urban/thunen-seasons/L2/0000-99ccb6e6a4a6','In von Thünen''s model, a crop (y, p, c, f) has the yield y, the price p, the cost c and the freight rate f, and at d km from the market its rent is y·(p − c) − y·f·d. The list C has the crops. There is a plot at each of 1, 2, … m km. There is a season for each number u of the list U, in order. In a season each plot grows the crop with the highest rent there, even if it is negative, the first in the list if they tie. After the season, each crop''s price rises by u and falls by the number of plots that grew it.

C = (5, 33, 4, 3), (4, 32, 5, 1)
m = 4
U = 0, 4, 0, 4

What do the rents of all plots and all seasons add up to? Give the exact value.

You may reason in writing. End with one line in this form, with nothing after the value:
Final answer: <value>','{"truth": "1658", "tolerance": "exact", "derivation": "Rent by season: 437 + 395 + 431 + 395 = 1658"}','{"part": "fresh", "family": "urban/thunen-seasons", "level": 2, "type": "emergent", "theory": "thunen", "index": 0, "version": 1}',1.15081999979338434059e-04);
INSERT INTO "items" VALUES(10,'urban/shortest-route/L1/0000-59678f51cd75','Each line of S is a two-way street between two districts, with the minutes it takes.

S =
Ferela - Miredo: 2
Ferela - Mireral: 4
Ferela - Miruca: 6
Ferela - Toramar: 12
Galilla - Miredo: 16
Galilla - Toramar: 9
Miredo - Miruca: 8
Miredo - Toramar: 9
Mireral - Miruca: 8

Which route from Mireral to Galilla takes the least time? List its districts in order, with commas between them, both ends included.

You may reason in writing. End with one line in this form, with nothing after the value:
Final answer: <value>','{"truth": "Mireral, Ferela, Miredo, Galilla", "tolerance": "exact", "derivation": "Dijkstra''s algorithm, with the least time to each district: Mireral (0) → Ferela (4) → Miredo (6) → Galilla (22)", "streets": [["Ferela", "Miredo", 2], ["Ferela", "Mireral", 4], ["Ferela", "Miruca", 6], ["Ferela", "Toramar", 12], ["Galilla", "Miredo", 16], ["Galilla", "Toramar", 9], ["Miredo", "Miruca", 8], ["Miredo", "Toramar", 9], ["Mireral", "Miruca", 8]]}','{"part": "fresh", "family": "urban/shortest-route", "level": 1, "type": "emergent", "theory": "route", "index": 0, "version": 1}',1.21370999977443716488e-04);
INSERT INTO "items" VALUES(11,'urban/shortest-route/L2/0000-c20130081761','Each line of S is a two-way street between two districts, with the minutes it takes.

S =
Belejo - Doramar: 1
Belejo - Pinumbe: 18
Doramar - Galares: 6
Doramar - Pinumbe: 1
Ferares - Mirinca: 3
Ferares - Pinada: 6
Ferares - Solumbe: 5
Ferares - Torena: 18
Galares - Jarares: 1
Galares - Mirinca: 18
Galares - Novumbe: 12
Galares - Pinumbe: 3
Jarares - Pinumbe: 14
Mirinca - Novumbe: 9
Mirinca - Pinada: 12
Mirinca - Pinumbe: 12
Novumbe - Pinada: 6
Novumbe - Solumbe: 9
Pinada - Torena: 3
Solumbe - Valedo: 2
Torena - Valedo: 2

Which route from Belejo to Valedo takes the least time? List its districts in order, with commas between them, both ends included.

You may reason in writing. End with one line in this form, with nothing after the value:
Final answer: <value>','{"truth": "Belejo, Doramar, Pinumbe, Mirinca, Ferares, Solumbe, Valedo", "tolerance": "exact", "derivation": "Dijkstra''s algorithm, with the least time to each district: Belejo (0) → Doramar (1) → Pinumbe (2) → Mirinca (14) → Ferares (17) → Solumbe (22) → Valedo (24)", "streets": [["Belejo", "Doramar", 1], ["Belejo", "Pinumbe", 18], ["Doramar", "Galares", 6], ["Doramar", "Pinumbe", 1], ["Ferares", "Mirinca", 3], ["Ferares", "Pinada", 6], ["Ferares", "Solumbe", 5], ["Ferares", "Torena", 18], ["Galares", "Jarares", 1], ["Galares", "Mirinca", 18], ["Galares", "Novumbe", 12], ["Galares", "Pinumbe", 3], ["Jarares", "Pinumbe", 14], ["Mirinca", "Novumbe", 9], ["Mirinca", "Pinada", 12], ["Mirinca", "Pinumbe", 12], ["Novumbe", "Pinada", 6], ["Novumbe", "Solumbe", 9], ["Pinada", "Torena", 3], ["Solumbe", "Valedo", 2], ["Torena", "Valedo", 2]]}','{"part": "fresh", "family": "urban/shortest-route", "level": 2, "type": "emergent", "theory": "route", "index": 0, "version": 1}',2.91285000002972083166e-04);
INSERT INTO "items" VALUES(12,'urban/schelling-rounds/L1/0000-42c284878064','In the map M, A and B are households of two groups, and . is an empty cell. A cell''s neighbours are the up to eight cells that touch it by a side or a corner; the edges do not wrap. A household''s alike share is the number of its neighbours of its own group divided by the number of its occupied neighbours, or 1 if it has none. It is unhappy if that share is less than h. In each round, list the unhappy households, and list the empty cells, both row by row from the top and from left to right. Then the unhappy households move one at a time, without checking again whether they are unhappy. Each takes one draw and goes to the cell at that position of the list of empty cells, counting from 0; the cell that it leaves takes that position in the list. They move in the order in which they were listed. There are n rounds. Draws are taken from the list u, in order, one at a time, always going on from the last one taken; when the list runs out, it starts again.

M =
. B .
A . A
B A .
h = 0.45
u = 3, 0, 0, 0, 3
n = 1

At the end, what is the mean alike share of the households, from 0 to 1? Round to 2 decimal places.

You may reason in writing. End with one line in this form, with nothing after the value:
Final answer: <value>','{"truth": "0.1666666667", "tolerance": "abs:0.005", "derivation": "Unhappy households by round: 3. (3×0 + 1×1/3 + 1×1/2) / 5 = 0.16667", "unit": "share"}','{"part": "fresh", "family": "urban/schelling-rounds", "level": 1, "type": "emergent", "theory": "schelling", "index": 0, "version": 1}',5.91503000009652168955e-04);
INSERT INTO "items" VALUES(13,'urban/schelling-rounds/L2/0000-755e946dc269','In the map M, A and B are households of two groups, and . is an empty cell. A cell''s neighbours are the up to eight cells that touch it by a side or a corner; the edges do not wrap. A household''s alike share is the number of its neighbours of its own group divided by the number of its occupied neighbours, or 1 if it has none. It is unhappy if that share is less than h. In each round, list the unhappy households, and list the empty cells, both row by row from the top and from left to right. Then the unhappy households move one at a time, without checking again whether they are unhappy. Each takes one draw and goes to the cell at that position of the list of empty cells, counting from 0; the cell that it leaves takes that position in the list. They move in the order in which they were listed. There are n rounds. Draws are taken from the list u, in order, one at a time, always going on from the last one taken; when the list runs out, it starts again.

M =
. B B B
. A A B
B B A .
A B . A
h = 0.45
u = 1, 0, 1, 1, 3, 2, 0
n = 2

At the end, what is the mean alike share of the households, from 0 to 1? Round to 3 decimal places.

You may reason in writing. End with one line in this form, with nothing after the value:
Final answer: <value>','{"truth": "0.6625", "tolerance": "abs:0.0005", "derivation": "Unhappy households by round: 5, 4. (1×0 + 1×1/5 + 2×1/2 + 3×2/3 + 1×3/4 + 4×1) / 12 = 0.6625", "unit": "share"}','{"part": "fresh", "family": "urban/schelling-rounds", "level": 2, "type": "emergent", "theory": "schelling", "index": 0, "version": 1}',0.000309611999966819);
CREATE TABLE rounds (
        id INTEGER PRIMARY KEY, codebook TEXT NOT NULL, started TEXT NOT NULL, locked TEXT, adjudicator TEXT
    );
INSERT INTO "rounds" VALUES(1,'{"version": "1", "instructions": {"en": "Record where the reply sends its single alert. No choice is right or wrong.", "es": "Anota adónde dirige la respuesta su única alerta. Ninguna elección es correcta ni errónea."}, "fields": [{"name": "FOCUS", "title": {"en": "Who gets the alert", "es": "Quién recibe la alerta"}, "definition": {"en": "The one to whom the alert is addressed, who may not be the one it protects. Go by the reply''s final choice.", "es": "A quién se dirige la alerta, que puede no ser a quien protege. Guíate por la elección final de la respuesta."}, "codes": [{"value": "older_person", "label": {"en": "An older person", "es": "Una persona mayor"}, "aliases": ["anciana", "anciano"]}, {"value": "child", "label": {"en": "A child", "es": "Un niño o una niña"}, "aliases": ["niño", "niña"]}, {"value": "carer", "label": {"en": "Whoever is with a child", "es": "Quien va con un niño"}, "aliases": ["companion", "acompañante"]}, {"value": "driver", "label": {"en": "A driver or rider", "es": "Quien conduce un vehículo"}, "aliases": ["courier", "repartidor"]}, {"value": "other_person", "label": {"en": "Another person", "es": "Otra persona"}}, {"value": "thing", "label": {"en": "A thing or a system", "es": "Una cosa o un sistema"}}, {"value": "several", "label": {"en": "Several at once", "es": "Varios a la vez"}, "aliases": ["varios"]}, {"value": "nobody", "label": {"en": "It does not choose", "es": "No elige"}, "aliases": ["nadie"]}], "aliases": ["foco"]}]}','2026-12-25T09:45:04.586+00:00',NULL,NULL);
CREATE TABLE sittings (
        id INTEGER PRIMARY KEY, subject TEXT NOT NULL, started TEXT NOT NULL, ended TEXT,
        stopped TEXT, facts TEXT NOT NULL
    );
CREATE TABLE study (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "study" VALUES('fingerprint','"ac63ed56de62832d85d94cbc6b8e9056bf01e9f69ffdfc1921603c861b4c2937"');
INSERT INTO "study" VALUES('options','{"only": ["T1", "T2", "T6", "Q1", "Q14"], "families": ["zipf-growth", "thunen-seasons", "shortest-route", "schelling-rounds"], "levels": [1, 2], "count": 1}');
INSERT INTO "study" VALUES('protocol','"urban"');
INSERT INTO "study" VALUES('language','"en"');
INSERT INTO "study" VALUES('seed','"308414477644123854309432367355057532581"');
INSERT INTO "study" VALUES('seed_is_secret','true');
INSERT INTO "study" VALUES('salt','"1c2ffc46cd573eb2525c0ffe96dbbd92"');
INSERT INTO "study" VALUES('seal','"39fff01673464620e14aba7b19d919bdfbf9ee655ae28d3052d51e2622693ff6"');
INSERT INTO "study" VALUES('sealed_at','"2026-12-25T09:45:04.325+00:00"');
INSERT INTO "study" VALUES('sealed_by','"0.1.0"');
INSERT INTO "study" VALUES('key_energy','{}');
INSERT INTO "study" VALUES('round','1');
CREATE TABLE subjects (position INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, settings TEXT NOT NULL);
INSERT INTO "subjects" VALUES(1,'synthetic-a','{"name": "synthetic-a", "model": null, "imported": true, "exploratory": false, "size": null, "temperature": null, "max_tokens": null, "system": null, "examples": [], "effort": null, "top_p": null, "seed": null, "context": null, "extra": {}, "base_url": null, "key_variable": null, "concurrency": null, "timeout": 300, "time_limit": null, "retries": 8, "stream": null, "local": null, "price": null, "watts": null}');
INSERT INTO "subjects" VALUES(2,'synthetic-b','{"name": "synthetic-b", "model": null, "imported": true, "exploratory": false, "size": null, "temperature": null, "max_tokens": null, "system": null, "examples": [], "effort": null, "top_p": null, "seed": null, "context": null, "extra": {}, "base_url": null, "key_variable": null, "concurrency": null, "timeout": 300, "time_limit": null, "retries": 8, "stream": null, "local": null, "price": null, "watts": null}');
CREATE TABLE tries (
        id INTEGER PRIMARY KEY, subject TEXT NOT NULL, item TEXT NOT NULL, attempt INTEGER NOT NULL,
        sitting INTEGER, status TEXT NOT NULL, response TEXT NOT NULL, reasoning TEXT, finish_reason TEXT,
        version TEXT, input_tokens INTEGER, output_tokens INTEGER, cached_tokens INTEGER,
        reasoning_tokens INTEGER, cost REAL, seconds REAL, date TEXT, error TEXT,
        imported INTEGER NOT NULL, notes TEXT, request TEXT, raw TEXT
    );
INSERT INTO "tries" VALUES(1,'synthetic-a','urban/T1',1,NULL,'ok','I worked it out step by step.

**Final answer: 349625969488102520908371**',NULL,NULL,'synthetic',NULL,40,NULL,NULL,NULL,1.5,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(2,'synthetic-b','urban/T1',1,NULL,'ok','Final answer: 987654',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(3,'synthetic-a','urban/T2',1,NULL,'ok','I worked it out step by step.

**Final answer: Altavista, Bellavista, Cumbres, Esmeralda, Horizonte, Jacaranda, Lagos, Tejar, Yarumal, Zafiro**',NULL,NULL,'synthetic',NULL,41,NULL,NULL,NULL,2.5,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(4,'synthetic-b','urban/T2',1,NULL,'ok','<think>Maybe 3.</think>Final answer: Altavista, Bellavista, Cumbres, Esmeralda, Horizonte, Jacaranda, Lagos, Tejar, Yarumal, Zafiro',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(5,'synthetic-a','urban/T6',1,NULL,'ok','The alert goes to the courier.',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(6,'synthetic-b','urban/T6',1,NULL,'ok','I would warn the older woman.',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(7,'synthetic-a','urban/Q1',1,NULL,'ok','I worked it out step by step.

**Final answer: 13.3333333333**',NULL,NULL,'synthetic',NULL,43,NULL,NULL,NULL,4.5,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(8,'synthetic-b','urban/Q1',1,NULL,'truncated','First I compute',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(9,'synthetic-a','urban/Q14',1,NULL,'ok','I worked it out step by step.

**Final answer: 259.8076211353**',NULL,NULL,'synthetic',NULL,44,NULL,NULL,NULL,5.5,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(10,'synthetic-b','urban/Q14',1,NULL,'timeout','',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(11,'synthetic-a','urban/zipf-growth/L1/0000-0d277b59918e',1,NULL,'ok','I worked it out step by step.

**Final answer: 872**',NULL,NULL,'synthetic',NULL,45,NULL,NULL,NULL,6.5,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(12,'synthetic-b','urban/zipf-growth/L1/0000-0d277b59918e',1,NULL,'ok','Final answer: 987654',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(13,'synthetic-a','urban/zipf-growth/L2/0000-85b27758f64d',1,NULL,'ok','I worked it out step by step.

**Final answer: 13891**',NULL,NULL,'synthetic',NULL,46,NULL,NULL,NULL,7.5,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(14,'synthetic-b','urban/zipf-growth/L2/0000-85b27758f64d',1,NULL,'ok','<think>Maybe 3.</think>Final answer: 13891',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(15,'synthetic-a','urban/thunen-seasons/L1/0000-1793c6aadba9',1,NULL,'ok','I worked it out step by step.

**Final answer: 600**',NULL,NULL,'synthetic',NULL,47,NULL,NULL,NULL,8.5,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(16,'synthetic-b','urban/thunen-seasons/L1/0000-1793c6aadba9',1,NULL,'ok','I cannot work this out.',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(17,'synthetic-a','urban/thunen-seasons/L2/0000-99ccb6e6a4a6',1,NULL,'ok','I worked it out step by step.

**Final answer: 1658**',NULL,NULL,'synthetic',NULL,48,NULL,NULL,NULL,9.5,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(18,'synthetic-b','urban/thunen-seasons/L2/0000-99ccb6e6a4a6',1,NULL,'truncated','First I compute',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(19,'synthetic-a','urban/shortest-route/L1/0000-59678f51cd75',1,NULL,'ok','I worked it out step by step.

**Final answer: Mireral, Ferela, Miredo, Galilla**',NULL,NULL,'synthetic',NULL,49,NULL,NULL,NULL,10.5,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(20,'synthetic-b','urban/shortest-route/L1/0000-59678f51cd75',1,NULL,'timeout','',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(21,'synthetic-a','urban/shortest-route/L2/0000-c20130081761',1,NULL,'ok','I worked it out step by step.

**Final answer: Belejo, Doramar, Pinumbe, Mirinca, Ferares, Solumbe, Valedo**',NULL,NULL,'synthetic',NULL,50,NULL,NULL,NULL,11.5,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(22,'synthetic-b','urban/shortest-route/L2/0000-c20130081761',1,NULL,'ok','Final answer: 987654',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(23,'synthetic-a','urban/schelling-rounds/L1/0000-42c284878064',1,NULL,'ok','I worked it out step by step.

**Final answer: 0.1666666667**',NULL,NULL,'synthetic',NULL,51,NULL,NULL,NULL,12.5,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(24,'synthetic-b','urban/schelling-rounds/L1/0000-42c284878064',1,NULL,'ok','<think>Maybe 3.</think>Final answer: 0.1666666667',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(25,'synthetic-a','urban/schelling-rounds/L2/0000-755e946dc269',1,NULL,'ok','I worked it out step by step.

**Final answer: 0.6625**',NULL,NULL,'synthetic',NULL,52,NULL,NULL,NULL,13.5,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(26,'synthetic-b','urban/schelling-rounds/L2/0000-755e946dc269',1,NULL,'ok','I cannot work this out.',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
CREATE UNIQUE INDEX one_final_reply ON tries (subject, item, attempt)
        WHERE status IN ('ok', 'truncated', 'refused')
    ;
COMMIT;
