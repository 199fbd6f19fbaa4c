import type { Page } from "@playwright/test";
import { button, createSales, expect, field, rowsOf, run, screenshot, tab, test, total, visit } from "../e2e/rowan";

const PASSWORD = "pass:wörd";

async function signIn(page: Page, name: string, password = PASSWORD) {
  await field(page, "User name").fill(name);
  await field(page, "Password").fill(password);
  await page.keyboard.press("Enter");
}

test.beforeAll(async ({ playwright }) => {
  const owner = await playwright.request.newContext({
    extraHTTPHeaders: { Authorization: `Basic ${Buffer.from(`owner:${PASSWORD}`).toString("base64")}` },
  });
  await createSales(owner, "sales");
  await createSales(owner, "salaries");
  const stream = { dataSource: "clicks", timestampSpec: { column: "t" }, dimensionsSpec: {} };
  const data = { type: "push", suspended: true, spec: { dataSchema: stream } };
  await expect(await owner.post("/druid/indexer/v1/supervisor", { data })).toBeOK();
  await owner.dispose();
});

test("only the right password signs in, which lasts until signing out", async ({ page }) => {
  await page.goto("/#/tables");
  await signIn(page, "owner", "wrong");
  await expect(page.getByRole("alert")).toContainText("not accepted");
  await screenshot(page, "sign-in");

  await signIn(page, "owner");
  await expect(rowsOf(page, "Tables")).toContainText(["salaries", "sales"]);
  await page.reload();
  await Promise.all([page.waitForEvent("load"), button(page, "Sign out owner").click()]);
  await signIn(page, "newcomer");
  await expect(page.getByRole("heading", { name: "No tables to show" })).toBeVisible();
  await screenshot(page, "newcomer");
});

test("a reader sees only their tables on each screen, and is offered nothing that would be refused", async ({ page }) => {
  await page.goto("/");
  await signIn(page, "zoë");
  await expect(total(page, "Rows")).toHaveText("4,800");
  await expect(field(page, "Table").locator("option")).toHaveText(["sales"]);
  await screenshot(page, "reader-explore");

  await visit(page, "Query");
  await run(page, "SELECT * FROM salaries");
  await expect(page.getByRole("alert")).toContainText("'salaries' not found");
  await screenshot(page, "reader-query");

  await visit(page, "Tables");
  await expect(rowsOf(page, "Tables")).toContainText(["sales"]);
  await expect(page.getByRole("main").getByRole("link")).toHaveText(["sales"]);
  await page.getByRole("link", { name: "sales" }).click();
  await tab(page, "History").click();
  await expect(rowsOf(page, "History").getByRole("button")).toHaveText(["Totals"]);
  await screenshot(page, "reader-history");

  await visit(page, "Tasks");
  await expect(rowsOf(page, "Tasks")).toHaveText([/sales/]);
  await screenshot(page, "reader-tasks");

  await visit(page, "Streams");
  await page.getByRole("link", { name: "clicks" }).click();
  await expect(page.getByText("Events pushed over HTTP")).toBeVisible();
  await expect(button(page, "Resume")).toBeHidden();
  await screenshot(page, "reader-stream");

  for (const screen of ["Load", "Services"]) {
    await visit(page, screen);
    await expect(page.getByRole("main").getByRole("heading")).toHaveText([screen, "This screen is closed to you"]);
    await screenshot(page, `reader-${screen.toLowerCase()}`);
  }
});
