-- Runs unchanged on SQLite and PostgreSQL. Times are epoch milliseconds.

create table counters (
    id       integer primary key,
    revision bigint not null,
    ticket   bigint not null
);
insert into counters (id, revision, ticket) values (1, 0, 0);

create table table_head (
    name         text primary key,
    version      bigint  not null,
    schema_uses  text    not null,
    has_segments boolean not null
);

create table table_commit (
    version         bigint primary key,
    table_name      text   not null,
    idempotency_key text   not null unique,
    committed_at    bigint not null,
    replaced        text   not null,
    rows_added      bigint not null
);

create table stored_schema (
    id   text primary key,
    json text not null
);

create table segment_entry (
    id              text primary key,
    table_name      text    not null,
    segment_id      text    not null,
    storage_key     text    not null,
    schema_id       text    not null,
    chunk_start     bigint  not null,
    chunk_end       bigint  not null,
    visible         text    not null,
    min_time        bigint  not null,
    max_time        bigint  not null,
    row_count       bigint  not null,
    byte_count      bigint  not null,
    origin_version  bigint  not null,
    origin_position integer not null,
    committed_at    bigint  not null,
    added_version   bigint  not null,
    removed_version bigint  not null
);
create index segment_entry_by_version on segment_entry (table_name, removed_version, chunk_start, chunk_end);

create table stored_lookup (
    id       text primary key,
    tier     text   not null,
    name     text   not null,
    version  text   not null,
    revision bigint not null,
    entries  text   not null
);

create table stored_node (
    id      text primary key,
    json    text   not null,
    seen_at bigint not null
);

create table task (
    id                 text primary key,
    type               text    not null,
    table_name         text    not null,
    state              text    not null,
    ticket             bigint  not null,
    created_at         bigint  not null,
    started_at         bigint  not null,
    duration_millis    bigint  not null,
    attempt            integer not null,
    worker             text,
    held_until         bigint  not null,
    error              text,
    progress           text    not null,
    segments_published integer not null,
    log_lines          integer not null
);
create index task_by_state on task (state, ticket);

create table task_payload (
    task_id text primary key,
    json    text not null
);

create table log_line (
    ticket  bigint primary key,
    task_id text not null,
    line    text not null
);
create index log_line_by_task on log_line (task_id, ticket);

create table lease (
    task_id    text primary key,
    table_name text   not null,
    intervals  text   not null,
    ticket     bigint not null,
    snapshot   bigint
);
