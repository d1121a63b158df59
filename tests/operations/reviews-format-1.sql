CREATE TABLE decisions (number INTEGER PRIMARY KEY AUTOINCREMENT, user TEXT NOT NULL, task TEXT NOT NULL, made TEXT NOT NULL, item TEXT NOT NULL, human_label TEXT, human_text TEXT NOT NULL);
CREATE INDEX decisions_by_user ON decisions (user, task);
CREATE TABLE edits (user TEXT NOT NULL, task TEXT NOT NULL, attempt TEXT NOT NULL, item TEXT, PRIMARY KEY (user, task, attempt));
INSERT INTO decisions VALUES (1, '', '["negative", "positive"]', '2026-12-25T12:00:00.000+00:00', '{"source":{"text":"a good bed","text_pair":null},"text":{"text":"a cold bed","text_pair":null},"split":"train","row_id":8,"method":"guided","source_label":"positive","model_label":"negative","votes":{"a":"negative","b":null},"panel_label":"negative"}', 'positive', '{"text": "a cool bed"}');
INSERT INTO edits VALUES ('', '["negative", "positive"]', 'one', '{"source":{"text":"a good bed","text_pair":null},"text":{"text":"a cold bed","text_pair":null},"split":"train","row_id":8,"method":"guided","source_label":"positive","model_label":"negative","votes":{},"panel_label":null}');
INSERT INTO edits VALUES ('', '["negative", "positive"]', 'two', NULL);
PRAGMA user_version = 1;
