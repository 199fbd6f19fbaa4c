import { button, downloaded, dropFile, expect, field, rowsOf, screenshot, tab, test, total, visit } from "./rowan";

const TABLE = `<img src=x onerror=alert(1)> "it's" 100%?#&\\`;
const COLUMN = `=1+1 <b>"a'b"</b>`;
const VALUES = [`<script>alert(1)</script>`, `'); DROP TABLE sales; --`, `=HYPERLINK("x")`];

const quoted = (text: string) => `"${text.replaceAll('"', '""')}"`;

test("names and values with HTML, quotes and formulas stay text on pages, in SQL and in downloads", async ({
  page,
}) => {
  const noMarkup = () => expect(page.locator("main img, main script, main b:text-is('\"a\\'b\"')")).toHaveCount(0);
  const csv = [`time,${quoted(COLUMN)}`, ...VALUES.map((value, day) => `2025-01-0${day + 1},${quoted(value)}`)];
  await page.goto("/#/load");
  await dropFile(page, "<i>odd.csv", csv.join("\n"));
  await expect(page.getByRole("gridcell")).toContainText(VALUES);
  await field(page, "Table").fill(TABLE);
  await button(page, "Load the rows").click();

  await page.getByRole("link", { name: "Explore the table" }).click();
  await field(page, "Add a split").selectOption(COLUMN);
  await expect(rowsOf(page, "Groups")).toContainText(VALUES.toSorted());
  await page.getByRole("img", { name: "Rows over time" }).hover();
  await expect(page.locator(".tooltip .name")).toHaveText(VALUES.toSorted());
  await noMarkup();
  await screenshot(page, "odd-names");
  await button(page, `'); DROP TABLE sales; --`).click();
  await expect(total(page, "Rows")).toHaveText("1");

  await visit(page, "Tables");
  await page.getByRole("link", { name: TABLE }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(TABLE);
  await expect(rowsOf(page, "Columns").last()).toContainText(COLUMN);
  await tab(page, "Segments").click();
  await expect(rowsOf(page, "Segments")).toHaveCount(1);
  await noMarkup();

  await page.getByRole("main").getByRole("link", { name: "Query" }).click();
  await button(page, "Run").click();
  await expect(page.getByRole("gridcell")).toContainText(VALUES);
  await noMarkup();
  const lines = (await downloaded(page, "CSV")).split("\r\n");
  expect(lines[0]).toBe(`\uFEFF__time,${quoted(`'${COLUMN}`)}`);
  expect(lines[3]).toBe(`2025-01-03T00:00:00.000Z,"'=HYPERLINK(""x"")"`);
  expect(JSON.parse(await downloaded(page, "JSON"))).toMatchObject(VALUES.map((value) => ({ [COLUMN]: value })));

  await page.goBack();
  await tab(page, "History").click();
  await rowsOf(page, "History").getByRole("link").click();
  await expect(page.getByRole("link", { name: TABLE })).toBeVisible();
  await noMarkup();
  await page.goBack();
  await button(page, "Undo").click();
  await page.getByRole("dialog").getByRole("button", { name: "Undo" }).click();
  await expect(rowsOf(page, "History")).toContainText(["Undo of", "undone"]);
});

test("the page allows only its own scripts, and no framing", async ({ request }) => {
  const [first, second] = await Promise.all([request.get("/"), request.get("/")]);
  const policy = first.headers()["content-security-policy"];

  expect(policy?.split("; ")).toEqual(
    expect.arrayContaining(["default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"]),
  );
  expect(policy).not.toContain("unsafe");
  expect(second.headers()["content-security-policy"]).not.toBe(policy);
  expect(first.headers()["x-frame-options"]).toBe("DENY");
  expect((await request.get("/assets/..%2Findex.html")).ok()).toBe(false);
});

test("a link that is not a view says so, and shows the table", async ({ page }) => {
  await page.goto("/#/explore?table=nowhere");
  await expect(page.getByText("There is no table named nowhere")).toBeVisible();

  await page.goto(`/#/explore?view=${encodeURIComponent('{"measures":[["1); DROP TABLE sales; --","x"]]}')}`);
  await expect(page.getByRole("alert")).toContainText("cannot be read");
  await expect(page.getByRole("img", { name: "over time" })).toBeVisible();
});
