import { TaskPage } from "./task-page";

export const generateStaticParams = () => [{ id: "_" }];

export default function Page() {
  return <TaskPage />;
}
