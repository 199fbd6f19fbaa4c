create table stored_supervisor (
    id             text primary key,
    table_name     text    not null,
    generation     bigint  not null,
    consumer_group text    not null,
    suspended      boolean not null,
    stopped_at_gap boolean not null,
    changed_at     bigint  not null,
    payload        text    not null,
    incidents      text    not null
);

create table supervisor_version (
    ticket     bigint primary key,
    supervisor text   not null,
    created_at bigint not null,
    payload    text
);
create index supervisor_version_by_id on supervisor_version (supervisor, ticket);

create table stored_report (
    id       text primary key,
    consumer text not null
);

create table rejected_record (
    table_name    text    not null,
    topic         text    not null,
    topic_id      text    not null,
    partition_num integer not null,
    offset_num    bigint  not null,
    row_num       integer not null,
    ticket        bigint  not null,
    record_time   bigint  not null,
    rejected_at   bigint  not null,
    reason        text    not null,
    record        text    not null,
    primary key (table_name, topic, topic_id, partition_num, offset_num, row_num)
);
create index rejected_record_by_age on rejected_record (table_name, ticket);

create table idempotency_key (
    scope       text   not null,
    name        text   not null,
    first_value text   not null,
    created_at  bigint not null,
    primary key (scope, name)
);
create index idempotency_key_by_age on idempotency_key (scope, created_at);
