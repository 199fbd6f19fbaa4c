import { readSpec, type Source, tableNameFor } from "./spec";

interface RemoteField {
  name: string;
  label: string;
  hint?: string;
  placeholder?: string;
  required?: boolean;
  type?: "password" | "number";
  lines?: number;
}

/** A form that describes a source. A field that was left empty reads as undefined, and stays out of the spec. */
export interface Remote {
  fields: RemoteField[];
  source: (field: (name: string) => string | undefined) => Source;
}

export function batchSource(label: string, inputSource: unknown): Source {
  return { label, table: tableNameFor(label), spec: { type: "index_parallel", spec: { ioConfig: { inputSource } } } };
}

const s3: Remote = {
  fields: [
    {
      name: "prefix",
      label: "Object or prefix",
      placeholder: "s3://bucket/events/",
      hint: "Every object whose key starts so is read.",
      required: true,
    },
    { name: "glob", label: "Only keys that match", placeholder: "**.parquet" },
    { name: "endpoint", label: "Endpoint", hint: "Leave this and the keys empty to use Rowan's own S3 account." },
    { name: "id", label: "Access key id" },
    { name: "secret", label: "Secret access key", type: "password" },
  ],
  source: (field) =>
    batchSource(field("prefix") ?? "", {
      type: "s3",
      prefixes: [field("prefix")],
      objectGlob: field("glob"),
      endpointConfig: field("endpoint") && { url: field("endpoint") },
      properties: field("id") && { accessKeyId: field("id"), secretAccessKey: field("secret") },
    }),
};

const delta: Remote = {
  fields: [
    {
      name: "path",
      label: "Table path",
      placeholder: "s3://lake/orders",
      hint: "The folder that holds _delta_log, on S3 or in one of the server's ROWAN_INPUT_ROOTS.",
      required: true,
    },
    { name: "version", label: "Version", placeholder: "The latest", type: "number" },
  ],
  source: (field) =>
    batchSource(field("path") ?? "", {
      type: "delta",
      tablePath: field("path"),
      snapshotVersion: field("version") && Number(field("version")),
    }),
};

const kafka: Remote = {
  fields: [
    { name: "topic", label: "Topic", hint: "It is read from its first record, and from then on.", required: true },
    {
      name: "servers",
      label: "Bootstrap servers",
      placeholder: "kafka-1:9092,kafka-2:9092",
      hint: "Leave this empty for Rowan's own Kafka. For SASL or TLS, use a spec.",
    },
  ],
  source: (field) => {
    const topic = field("topic") ?? "";
    const consumerProperties = { "bootstrap.servers": field("servers") };
    return {
      label: topic,
      table: tableNameFor(topic.replaceAll(".", "_")),
      spec: {
        type: "kafka",
        spec: { ioConfig: { type: "kafka", topic, consumerProperties, useEarliestOffset: true } },
      },
    };
  },
};

const pasted: Remote = {
  fields: [{ name: "spec", label: "A task or supervisor spec", lines: 16, required: true }],
  source: (field) => ({ label: "a spec", table: "", spec: readSpec(field("spec") ?? "") }),
};

export const REMOTES = { S3: s3, "Delta Lake": delta, Kafka: kafka, Spec: pasted };
