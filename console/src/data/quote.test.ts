import { expect, test } from "vitest";
import { identifier, literal, timestamp, typedLiteral } from "./quote";

test("a quote mark is doubled, and nothing else changes", () => {
  expect(identifier(`a"b'c\\ <d>`)).toBe(`"a""b'c\\ <d>"`);
  expect(literal(`'; DROP TABLE "t"; --\\`)).toBe(`'''; DROP TABLE "t"; --\\'`);
  expect(literal("")).toBe("''");
});

test("text with a control character is escaped, backslashes included", () => {
  expect(identifier('a\n"\\')).toBe('U&"a\\000a""\\005c"');
  expect(literal("\0'")).toBe("U&'\\0000'''");
});

test("every short text of troublesome characters is one literal that reads back the same", () => {
  const alphabet = ["'", '"', "\\", "\n", "0", "-", "😀"];
  const longer = (texts: string[]) => texts.flatMap((text) => ["", ...alphabet].map((next) => text + next));
  for (const text of new Set(longer(longer(longer(longer([""])))))) {
    const [, unicode, body] = /^(U&)?'((?:[^']|'')*)'$/.exec(literal(text)) ?? [];
    const plain = body?.replaceAll("''", "'");
    const read = unicode ? plain?.replace(/\\(.{4})/g, (_, code) => String.fromCharCode(Number(`0x${code}`))) : plain;
    expect(read).toBe(text);
  }
});

test("only a plain number goes in without quotes", () => {
  expect(typedLiteral("9007199254740993", "BIGINT")).toBe("9007199254740993");
  expect(typedLiteral("-1.5e-7", "DOUBLE")).toBe("-1.5e-7");
  expect(typedLiteral("1 OR TRUE", "BIGINT")).toBe("CAST('1 OR TRUE' AS DOUBLE)");
  expect(typedLiteral("1\n", "BIGINT")).toBe("CAST(U&'1\\000a' AS DOUBLE)");
  expect(typedLiteral("0.1", "FLOAT")).toBe("CAST('0.1' AS FLOAT)");
  expect(typedLiteral("7", "VARCHAR")).toBe("'7'");
});

test("a time outside the years of a literal is written as a number", () => {
  expect(timestamp(Date.UTC(2025, 2, 1, 9))).toBe("TIMESTAMP '2025-03-01 09:00:00'");
  expect(timestamp(1)).toBe("TIMESTAMP '1970-01-01 00:00:00.001'");
  expect(timestamp(8e15)).toBe("MILLIS_TO_TIMESTAMP(8000000000000000)");
});
