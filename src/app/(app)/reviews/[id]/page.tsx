import { ReviewPage } from "./review-page";

export const generateStaticParams = () => [{ id: "_" }];

export default function Page() {
  return <ReviewPage />;
}
