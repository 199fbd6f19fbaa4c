import type { APIRequestContext } from "@playwright/test";
import { Kafka, logLevel } from "kafkajs";
import { button, expect, field, figure, rowsOf, screenshot, tab, test, total } from "./rowan";

const click = (second: number) => ({ timestamp: `2025-05-01T10:00:0${second}Z`, page: "home" });

async function push(request: APIRequestContext, table: string, events: object[]) {
  await expect(await request.post(`/v1/post/${table}`, { data: events, timeout: 0 })).toBeOK();
}

test("a stream shows its lag and its rejected rows, and its chart follows it", async ({ page, request }) => {
  await push(request, "clicks", [click(1), click(2), { timestamp: "<b>yesterday</b>" }]);
  await page.goto("/#/streams");
  await expect(rowsOf(page, "Streams")).toContainText([/Running.*clicks.*HTTP push0/]);
  await screenshot(page, "streams");
  await page.getByRole("link", { name: "clicks" }).click();
  await expect(rowsOf(page, "Rejected rows")).toContainText(["[<b>yesterday</b>]"]);
  await screenshot(page, "stream");

  await button(page, "Suspend").click();
  await expect(page.getByText("Suspended")).toBeVisible();
  await button(page, "Resume").click();
  await page.getByRole("main").getByRole("link", { name: "Explore" }).click();
  await expect(total(page, "Rows")).toHaveText("2");
  await push(request, "clicks", [click(3)]);
  await expect(total(page, "Rows")).toHaveText("3");
});

async function produce(topic: string, events: object[]) {
  expect(process.env.ROWAN_KAFKA_PORT, "the port of Rowan's own Kafka").toBeDefined();
  const kafka = new Kafka({ brokers: [`127.0.0.1:${process.env.ROWAN_KAFKA_PORT}`], logLevel: logLevel.NOTHING });
  const producer = kafka.producer({ retry: { retries: 10 } });
  await producer.connect();
  await producer.send({ topic, messages: events.map((event) => ({ value: JSON.stringify(event) })) });
  await producer.disconnect();
}

test("a Kafka topic is previewed, read and ended", async ({ page }) => {
  await produce("views", [click(1), click(2)]);
  await page.goto("/#/load");
  await tab(page, "Kafka").click();
  await field(page, "Topic").fill("views");
  await button(page, "Preview").click();
  await expect(page.getByRole("gridcell")).toContainText(["2025-05-01 10:00:01", "home"]);
  await field(page, "Table").fill("copied");
  await button(page, "Start the stream").click();

  await expect(figure(page, "Stored")).toHaveText("2");
  await tab(page, "Partitions").click();
  await expect(figure(page, "Lag, in records")).toHaveText("0");
  await button(page, "End").click();
  await page.getByRole("dialog").getByRole("button", { name: "End" }).click();
  await expect(rowsOf(page, "Streams")).toHaveText([/clicks/]);
});
