create table compaction_setting (
    ticket     bigint primary key,
    table_name text   not null,
    config     text,
    set_at     bigint not null
);
