-- How many queries each rollup has served. The id has its name, and the version that created it.
create table rollup_use (
    id      text primary key,
    queries bigint not null
);
