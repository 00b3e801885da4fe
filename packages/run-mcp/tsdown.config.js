import { library } from "@x/tsconfig/tsdown";

export default library();
