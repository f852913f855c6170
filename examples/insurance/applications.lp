applicant(ann). starts(ann, "2026-03-01"). born(ann, "1980-05-17"). licensed(ann, "1999-06-01").
lives_in(ann, "north"). car(ann, 90, 20000). mileage(ann, 5000).

applicant(bob). starts(bob, "2026-03-01"). born(bob, "2003-07-09"). licensed(bob, "2021-08-20").
lives_in(bob, "coast"). car(bob, 180, 38000). mileage(bob, 15000). referred_by(bob, ann).
