export { type ConfiguredPackage, getSourceText, listConfiguredPackages, listPackagePaths } from "./configured.ts";
export { describePackage, installPackage, removePackage, updatePackage } from "./manage.ts";
