-- Names the call that queued a task, so that the same call can be sent again when its reply was lost.
alter table task add column submission text;
