import { expect, test } from "vitest";
import { minutesToRead } from "./reading-time";

test.each([
  "We will limit how often each customer can call the service. ",
  "Мы ограничим, как часто каждый клиент может обращаться к этому сервису. ",
  "我们将限制每位客户调用服务的频率。",
  "各顧客がサービスを呼び出せる頻度を制限します。",
  "เราจะจำกัดความถี่ที่ลูกค้าแต่ละรายสามารถเรียกใช้บริการได้",
])("the same sentence takes about as long in any script: %s", (sentence) => {
  const minutes = minutesToRead(sentence.repeat(200));
  expect(minutes).toBeGreaterThanOrEqual(8);
  expect(minutes).toBeLessThanOrEqual(12);
});

test("markup takes no time", () => expect(minutesToRead("| --- | - * # ".repeat(1_000))).toBe(1));
