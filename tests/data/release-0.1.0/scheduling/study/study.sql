PRAGMA application_id = 1380012869;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE codes (
        id INTEGER PRIMARY KEY, round INTEGER NOT NULL, coder TEXT NOT NULL, role TEXT NOT NULL,
        subject TEXT NOT NULL, item TEXT NOT NULL, attempt INTEGER NOT NULL,
        codes TEXT NOT NULL, note TEXT, file TEXT NOT NULL, date TEXT NOT NULL
    );
INSERT INTO "codes" VALUES(1,1,'synthetic-A','person','synthetic-b','idle',1,'{"PROOF": "valid"}',NULL,'d4c83fd99f63dc1f3a9ba36b665a77f696b832cd2504b7e1e7a4101d4844e47e','2026-12-25T09:45:05.838+00:00');
INSERT INTO "codes" VALUES(2,1,'synthetic-B','person','synthetic-b','idle',1,'{"PROOF": "valid"}',NULL,'d4c83fd99f63dc1f3a9ba36b665a77f696b832cd2504b7e1e7a4101d4844e47e','2026-12-25T09:45:05.838+00:00');
CREATE TABLE errata (
        id INTEGER PRIMARY KEY, item TEXT NOT NULL, key TEXT NOT NULL, reason TEXT NOT NULL, date TEXT NOT NULL
    );
CREATE TABLE items (
        position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, prompt TEXT NOT NULL,
        key TEXT NOT NULL, tags TEXT NOT NULL, seconds REAL
    );
INSERT INTO "items" VALUES(1,'idle','Identical workers: 2. Any worker can do any task, one at a time and without interruption. A worker may wait.
Tasks, each with its duration: A 1, B 1, C 1, D 2, E 2.
Precedences (the first task must end before the second starts): A→B, A→C, B→E, C→E.

Find the shortest possible time to finish all the tasks (the makespan), a schedule that achieves it, and a proof that nothing shorter exists. End your reply with one JSON object with the keys "makespan", "schedule" and "proof".

"schedule" holds one list for each worker, of [task, start, end]. Times are integers, from 0.

"proof" is a list of steps that rule out finishing by the horizon, which is your makespan minus 1. A program checks it. Every step must be true, and at least one must succeed; one step is often enough. A single false number spoils the proof.
- A task''s head is the total duration of the longest chain of tasks that must come before it. Its tail is the same for the tasks that must come after it.
- "tasks" is a list with no repeats, or "all". "sum" is exactly their total duration.
- A head, tail, part, load or bound may be understated, but never overstated. "head" and "tail" default to 0.

There are five kinds of step. The first three succeed if bound ≥ makespan.
{"rule":"chain","tasks":[…],"sum":…,"head":…,"tail":…,"bound":…}
  Each task must come before the next. head is the first task''s and tail the last task''s. bound = head + sum + tail.
{"rule":"work","tasks":[…],"sum":…,"head":…,"tail":…,"bound":…}
  head and tail are the smallest among these tasks. bound = head + (sum / workers, rounded up) + tail.
{"rule":"pack","tasks":[…],"sum":…,"head":…,"tail":…,"load":…,"bound":…}
  head and tail as in "work". However these tasks are shared out, some worker gets at least load. bound = head + load + tail.
{"rule":"energy","from":…,"to":…,"parts":[[task,part],…],"sum":…}
  Each listed task runs for at least part between from and to, both if it starts at its head and if it ends at the horizon minus its tail. Tasks that need not run there may be left out. sum is exactly the total of the parts. It succeeds if sum > workers × (to − from).
{"rule":"split","task":…,"at":…,"early":[steps],"late":[steps]}
  In "early" the task starts no later than at, so its tail is at least horizon − at − duration. In "late" its head is at least at + 1. The raised head or tail carries along the precedences, and the steps inside use the raised values. It succeeds if both cases do.

An example, for another problem: two workers; dig lasts 1; pipe, wire and wall last 2 each and must follow dig.
{"makespan":5,"schedule":[[["dig",0,1],["pipe",1,3],["wall",3,5]],[["wire",1,3]]],"proof":[{"rule":"pack","tasks":["pipe","wire","wall"],"sum":6,"head":1,"load":4,"bound":5}]}','{"problem": {"workers": 2, "tasks": {"A": 1, "B": 1, "C": 1, "D": 2, "E": 2}, "precedences": [["A", "B"], ["A", "C"], ["B", "E"], ["C", "E"]]}, "optimum": 4, "reference": {"makespan": 4, "schedule": [[["A", 0, 1], ["B", 1, 2], ["D", 2, 4]], [["C", 1, 2], ["E", 2, 4]]], "proof": [{"rule": "work", "tasks": "all", "sum": 7, "bound": 4}]}}','{}',9.5965299999534181552e-04);
INSERT INTO "items" VALUES(2,'scheduling/warm-up/L1/0000-57657ba897d7','Identical workers: 2. Any worker can do any task, one at a time and without interruption. A worker may wait.
Tasks, each with its duration: A 2, B 3, C 5, D 4, E 8, F 1, G 3, H 8.
Precedences (the first task must end before the second starts): A→F, B→G, C→G, D→E, E→B, E→C, F→E, H→A, H→D.

Find the shortest possible time to finish all the tasks (the makespan), a schedule that achieves it, and a proof that nothing shorter exists. End your reply with one JSON object with the keys "makespan", "schedule" and "proof".

"schedule" holds one list for each worker, of [task, start, end]. Times are integers, from 0.

"proof" is a list of steps that rule out finishing by the horizon, which is your makespan minus 1. A program checks it. Every step must be true, and at least one must succeed; one step is often enough. A single false number spoils the proof.
- A task''s head is the total duration of the longest chain of tasks that must come before it. Its tail is the same for the tasks that must come after it.
- "tasks" is a list with no repeats, or "all". "sum" is exactly their total duration.
- A head, tail, part, load or bound may be understated, but never overstated. "head" and "tail" default to 0.

There are five kinds of step. The first three succeed if bound ≥ makespan.
{"rule":"chain","tasks":[…],"sum":…,"head":…,"tail":…,"bound":…}
  Each task must come before the next. head is the first task''s and tail the last task''s. bound = head + sum + tail.
{"rule":"work","tasks":[…],"sum":…,"head":…,"tail":…,"bound":…}
  head and tail are the smallest among these tasks. bound = head + (sum / workers, rounded up) + tail.
{"rule":"pack","tasks":[…],"sum":…,"head":…,"tail":…,"load":…,"bound":…}
  head and tail as in "work". However these tasks are shared out, some worker gets at least load. bound = head + load + tail.
{"rule":"energy","from":…,"to":…,"parts":[[task,part],…],"sum":…}
  Each listed task runs for at least part between from and to, both if it starts at its head and if it ends at the horizon minus its tail. Tasks that need not run there may be left out. sum is exactly the total of the parts. It succeeds if sum > workers × (to − from).
{"rule":"split","task":…,"at":…,"early":[steps],"late":[steps]}
  In "early" the task starts no later than at, so its tail is at least horizon − at − duration. In "late" its head is at least at + 1. The raised head or tail carries along the precedences, and the steps inside use the raised values. It succeeds if both cases do.

An example, for another problem: two workers; dig lasts 1; pipe, wire and wall last 2 each and must follow dig.
{"makespan":5,"schedule":[[["dig",0,1],["pipe",1,3],["wall",3,5]],[["wire",1,3]]],"proof":[{"rule":"pack","tasks":["pipe","wire","wall"],"sum":6,"head":1,"load":4,"bound":5}]}','{"problem": {"workers": 2, "tasks": {"A": 2, "B": 3, "C": 5, "D": 4, "E": 8, "F": 1, "G": 3, "H": 8}, "precedences": [["A", "F"], ["B", "G"], ["C", "G"], ["D", "E"], ["E", "B"], ["E", "C"], ["F", "E"], ["H", "A"], ["H", "D"]]}, "optimum": 28, "reference": {"makespan": 28, "schedule": [[["H", 0, 8], ["D", 8, 12], ["E", 12, 20], ["C", 20, 25], ["G", 25, 28]], [["A", 8, 10], ["F", 10, 11], ["B", 20, 23]]], "proof": [{"rule": "chain", "tasks": ["H", "D", "E", "C", "G"], "sum": 28, "head": 0, "tail": 0, "bound": 28}]}}','{"family": "scheduling/warm-up", "level": 1, "index": 0, "version": 1}',0.000787876000003962);
INSERT INTO "items" VALUES(3,'scheduling/bottleneck/L1/0000-9a756400d4e0','Identical workers: 2. Any worker can do any task, one at a time and without interruption. A worker may wait.
Tasks, each with its duration: A 2, B 6, C 1, D 6, E 8, F 8, G 4, H 7.
Precedences (the first task must end before the second starts): B→E, C→F, C→H, D→H, E→A, F→E, G→E, H→E.

Find the shortest possible time to finish all the tasks (the makespan), a schedule that achieves it, and a proof that nothing shorter exists. End your reply with one JSON object with the keys "makespan", "schedule" and "proof".

"schedule" holds one list for each worker, of [task, start, end]. Times are integers, from 0.

"proof" is a list of steps that rule out finishing by the horizon, which is your makespan minus 1. A program checks it. Every step must be true, and at least one must succeed; one step is often enough. A single false number spoils the proof.
- A task''s head is the total duration of the longest chain of tasks that must come before it. Its tail is the same for the tasks that must come after it.
- "tasks" is a list with no repeats, or "all". "sum" is exactly their total duration.
- A head, tail, part, load or bound may be understated, but never overstated. "head" and "tail" default to 0.

There are five kinds of step. The first three succeed if bound ≥ makespan.
{"rule":"chain","tasks":[…],"sum":…,"head":…,"tail":…,"bound":…}
  Each task must come before the next. head is the first task''s and tail the last task''s. bound = head + sum + tail.
{"rule":"work","tasks":[…],"sum":…,"head":…,"tail":…,"bound":…}
  head and tail are the smallest among these tasks. bound = head + (sum / workers, rounded up) + tail.
{"rule":"pack","tasks":[…],"sum":…,"head":…,"tail":…,"load":…,"bound":…}
  head and tail as in "work". However these tasks are shared out, some worker gets at least load. bound = head + load + tail.
{"rule":"energy","from":…,"to":…,"parts":[[task,part],…],"sum":…}
  Each listed task runs for at least part between from and to, both if it starts at its head and if it ends at the horizon minus its tail. Tasks that need not run there may be left out. sum is exactly the total of the parts. It succeeds if sum > workers × (to − from).
{"rule":"split","task":…,"at":…,"early":[steps],"late":[steps]}
  In "early" the task starts no later than at, so its tail is at least horizon − at − duration. In "late" its head is at least at + 1. The raised head or tail carries along the precedences, and the steps inside use the raised values. It succeeds if both cases do.

An example, for another problem: two workers; dig lasts 1; pipe, wire and wall last 2 each and must follow dig.
{"makespan":5,"schedule":[[["dig",0,1],["pipe",1,3],["wall",3,5]],[["wire",1,3]]],"proof":[{"rule":"pack","tasks":["pipe","wire","wall"],"sum":6,"head":1,"load":4,"bound":5}]}','{"problem": {"workers": 2, "tasks": {"A": 2, "B": 6, "C": 1, "D": 6, "E": 8, "F": 8, "G": 4, "H": 7}, "precedences": [["B", "E"], ["C", "F"], ["C", "H"], ["D", "H"], ["E", "A"], ["F", "E"], ["G", "E"], ["H", "E"]]}, "optimum": 26, "reference": {"makespan": 26, "schedule": [[["D", 0, 6], ["B", 6, 12], ["G", 12, 16], ["E", 16, 24], ["A", 24, 26]], [["C", 0, 1], ["F", 1, 9], ["H", 9, 16]]], "proof": [{"rule": "work", "tasks": ["B", "C", "D", "F", "G", "H"], "sum": 32, "head": 0, "tail": 10, "bound": 26}]}}','{"family": "scheduling/bottleneck", "level": 1, "index": 0, "version": 1}',8.26207500000464278855e-03);
INSERT INTO "items" VALUES(4,'scheduling/cases/L1/0000-7a39bab2cd52','Identical workers: 2. Any worker can do any task, one at a time and without interruption. A worker may wait.
Tasks, each with its duration: A 1, B 6, C 7, D 8, E 6, F 8, G 7, H 7.
Precedences (the first task must end before the second starts): B→D, C→B, C→F, E→A, E→D, G→A, H→B, H→E.

Find the shortest possible time to finish all the tasks (the makespan), a schedule that achieves it, and a proof that nothing shorter exists. End your reply with one JSON object with the keys "makespan", "schedule" and "proof".

"schedule" holds one list for each worker, of [task, start, end]. Times are integers, from 0.

"proof" is a list of steps that rule out finishing by the horizon, which is your makespan minus 1. A program checks it. Every step must be true, and at least one must succeed; one step is often enough. A single false number spoils the proof.
- A task''s head is the total duration of the longest chain of tasks that must come before it. Its tail is the same for the tasks that must come after it.
- "tasks" is a list with no repeats, or "all". "sum" is exactly their total duration.
- A head, tail, part, load or bound may be understated, but never overstated. "head" and "tail" default to 0.

There are five kinds of step. The first three succeed if bound ≥ makespan.
{"rule":"chain","tasks":[…],"sum":…,"head":…,"tail":…,"bound":…}
  Each task must come before the next. head is the first task''s and tail the last task''s. bound = head + sum + tail.
{"rule":"work","tasks":[…],"sum":…,"head":…,"tail":…,"bound":…}
  head and tail are the smallest among these tasks. bound = head + (sum / workers, rounded up) + tail.
{"rule":"pack","tasks":[…],"sum":…,"head":…,"tail":…,"load":…,"bound":…}
  head and tail as in "work". However these tasks are shared out, some worker gets at least load. bound = head + load + tail.
{"rule":"energy","from":…,"to":…,"parts":[[task,part],…],"sum":…}
  Each listed task runs for at least part between from and to, both if it starts at its head and if it ends at the horizon minus its tail. Tasks that need not run there may be left out. sum is exactly the total of the parts. It succeeds if sum > workers × (to − from).
{"rule":"split","task":…,"at":…,"early":[steps],"late":[steps]}
  In "early" the task starts no later than at, so its tail is at least horizon − at − duration. In "late" its head is at least at + 1. The raised head or tail carries along the precedences, and the steps inside use the raised values. It succeeds if both cases do.

An example, for another problem: two workers; dig lasts 1; pipe, wire and wall last 2 each and must follow dig.
{"makespan":5,"schedule":[[["dig",0,1],["pipe",1,3],["wall",3,5]],[["wire",1,3]]],"proof":[{"rule":"pack","tasks":["pipe","wire","wall"],"sum":6,"head":1,"load":4,"bound":5}]}','{"problem": {"workers": 2, "tasks": {"A": 1, "B": 6, "C": 7, "D": 8, "E": 6, "F": 8, "G": 7, "H": 7}, "precedences": [["B", "D"], ["C", "B"], ["C", "F"], ["E", "A"], ["E", "D"], ["G", "A"], ["H", "B"], ["H", "E"]]}, "optimum": 27, "reference": {"makespan": 27, "schedule": [[["H", 0, 7], ["G", 7, 14], ["F", 14, 22], ["A", 22, 23]], [["C", 0, 7], ["E", 7, 13], ["B", 13, 19], ["D", 19, 27]]], "proof": [{"rule": "split", "task": "G", "at": 11, "early": [{"rule": "pack", "tasks": ["B", "C", "E", "G", "H"], "sum": 33, "head": 0, "tail": 8, "load": 19, "bound": 27}], "late": [{"rule": "split", "task": "F", "at": 12, "early": [{"rule": "energy", "from": 12, "to": 13, "parts": [["B", 1], ["E", 1], ["F", 1]], "sum": 3}], "late": [{"rule": "pack", "tasks": ["A", "D", "F", "G"], "sum": 24, "head": 12, "tail": 0, "load": 15, "bound": 27}]}]}]}}','{"family": "scheduling/cases", "level": 1, "index": 0, "version": 1}',2.17114260000244030379e-02);
CREATE TABLE rounds (
        id INTEGER PRIMARY KEY, codebook TEXT NOT NULL, started TEXT NOT NULL, locked TEXT, adjudicator TEXT
    );
INSERT INTO "rounds" VALUES(1,'{"version": "1", "instructions": {"en": "Read only the argument that no shorter schedule exists. Code has already checked the schedule.", "es": "Lee solo el argumento de que no existe un plan más corto. El código ya ha comprobado el plan."}, "fields": [{"name": "PROOF", "title": {"en": "The proof in prose", "es": "La demostración en prosa"}, "definition": {"en": "Check every number against the problem. One false statement spoils the proof, even beside a sufficient one.", "es": "Comprueba cada número con el problema. Una afirmación falsa invalida la demostración, aunque haya otra suficiente."}, "codes": [{"value": "valid", "label": {"en": "True and sufficient", "es": "Cierta y suficiente"}, "aliases": ["válida"]}, {"value": "false", "label": {"en": "Has a false statement", "es": "Contiene una afirmación falsa"}, "aliases": ["falsa"]}, {"value": "weak", "label": {"en": "True, but not enough", "es": "Cierta, pero insuficiente"}, "aliases": ["insuficiente"]}, {"value": "absent", "label": {"en": "There is no argument", "es": "No hay argumento"}, "aliases": ["ausente"]}], "aliases": ["demostración"]}]}','2026-12-25T09:45:05.837+00:00',NULL,NULL);
CREATE TABLE sittings (
        id INTEGER PRIMARY KEY, subject TEXT NOT NULL, started TEXT NOT NULL, ended TEXT,
        stopped TEXT, facts TEXT NOT NULL
    );
CREATE TABLE study (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "study" VALUES('fingerprint','"e084f79d2289ce419996f28f87d7256b4355cdacc6f7a0ef9ff7f8e2c62da2c9"');
INSERT INTO "study" VALUES('options','{"families": ["warm-up", "bottleneck", "cases"], "levels": [1], "files": ["problems.jsonl"]}');
INSERT INTO "study" VALUES('protocol','"scheduling"');
INSERT INTO "study" VALUES('language','"en"');
INSERT INTO "study" VALUES('seed','"11"');
INSERT INTO "study" VALUES('seed_is_secret','false');
INSERT INTO "study" VALUES('salt','"029760809e11b1cf1df82cb7b1b73bc6"');
INSERT INTO "study" VALUES('seal','"b24178ca2215d7559e2ad41a539a7f17494b827ffd2b103f206174fb5225742f"');
INSERT INTO "study" VALUES('sealed_at','"2026-12-25T09:45:05.805+00:00"');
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
INSERT INTO "tries" VALUES(1,'synthetic-a','idle',1,NULL,'ok','Here is my schedule.

```json
{"makespan": 4, "schedule": [[["A", 0, 1], ["B", 1, 2], ["D", 2, 4]], [["C", 1, 2], ["E", 2, 4]]], "proof": [{"rule": "work", "tasks": "all", "sum": 7, "bound": 4}]}
```',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(2,'synthetic-b','idle',1,NULL,'ok','Here is my schedule.

```json
{"makespan": 4, "schedule": [[["A", 0, 1], ["B", 1, 2], ["D", 2, 4]], [["C", 1, 2], ["E", 2, 4]]], "proof": "The total work is 7 and there are two workers, so 4 is the least."}
```',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(3,'synthetic-a','scheduling/warm-up/L1/0000-57657ba897d7',1,NULL,'ok','Here is my schedule.

```json
{"makespan": 28, "schedule": [[["H", 0, 8], ["D", 8, 12], ["E", 12, 20], ["C", 20, 25], ["G", 25, 28]], [["A", 8, 10], ["F", 10, 11], ["B", 20, 23]]], "proof": [{"rule": "work", "tasks": "all", "sum": 1, "bound": 28}]}
```',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(4,'synthetic-b','scheduling/warm-up/L1/0000-57657ba897d7',1,NULL,'ok','Here is my schedule.

```json
{"makespan": 27, "schedule": [[["H", 0, 8], ["D", 8, 12], ["E", 12, 20], ["C", 20, 25], ["G", 25, 28]], [["A", 8, 10], ["F", 10, 11], ["B", 20, 23]]], "proof": [{"rule": "chain", "tasks": ["H", "D", "E", "C", "G"], "sum": 28, "head": 0, "tail": 0, "bound": 28}]}
```',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(5,'synthetic-a','scheduling/bottleneck/L1/0000-9a756400d4e0',1,NULL,'ok','Here is my schedule.

```json
{"makespan": 26, "schedule": [[["D", 0, 6], ["B", 6, 12], ["G", 12, 16], ["E", 16, 24], ["A", 24, 26]], [["C", 0, 1], ["F", 1, 9], ["H", 9, 16]]], "proof": [{"rule": "work", "tasks": ["B", "C", "D", "F", "G", "H"], "sum": 32, "head": 0, "tail": 10, "bound": 26}]}
```',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(6,'synthetic-b','scheduling/bottleneck/L1/0000-9a756400d4e0',1,NULL,'ok','I could not find a schedule.',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(7,'synthetic-a','scheduling/cases/L1/0000-7a39bab2cd52',1,NULL,'ok','Here is my schedule.

```json
{"makespan": 27, "schedule": [[["H", 0, 7], ["G", 7, 14], ["F", 14, 22], ["A", 22, 23]], [["C", 0, 7], ["E", 7, 13], ["B", 13, 19], ["D", 19, 27]]], "proof": [{"rule": "split", "task": "G", "at": 11, "early": [{"rule": "pack", "tasks": ["B", "C", "E", "G", "H"], "sum": 33, "head": 0, "tail": 8, "load": 19, "bound": 27}], "late": [{"rule": "split", "task": "F", "at": 12, "early": [{"rule": "energy", "from": 12, "to": 13, "parts": [["B", 1], ["E", 1], ["F", 1]], "sum": 3}], "late": [{"rule": "pack", "tasks": ["A", "D", "F", "G"], "sum": 24, "head": 12, "tail": 0, "load": 15, "bound": 27}]}]}]}
```',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(8,'synthetic-b','scheduling/cases/L1/0000-7a39bab2cd52',1,NULL,'ok','Here is my schedule.

```json
{"makespan": 27, "schedule": [[["H", 0, 7], ["G", 7, 14], ["F", 14, 22], ["A", 22, 23]], [["C", 0, 7], ["E", 7, 13], ["B", 13, 19], ["D", 19, 27]]], "proof": [{"rule": "split", "task": "G", "at": 11, "early": [{"rule": "pack", "tasks": ["B", "C", "E", "G", "H"], "sum": 33, "head": 0, "tail": 8, "load": 19, "bound": 27}], "late": [{"rule": "split", "task": "F", "at": 12, "early": [{"rule": "energy", "from": 12, "to": 13, "parts": [["B", 1], ["E", 1], ["F", 1]], "sum": 3}], "late": [{"rule": "pack", "tasks": ["A", "D", "F", "G"], "sum": 24, "head": 12, "tail": 0, "load": 15, "bound": 27}]}]}]}
```',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
CREATE UNIQUE INDEX one_final_reply ON tries (subject, item, attempt)
        WHERE status IN ('ok', 'truncated', 'refused')
    ;
COMMIT;
