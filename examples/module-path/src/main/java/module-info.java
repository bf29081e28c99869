/** Uses Assay from a module. Jackson's annotations and the constraints come with it. */
module example.modulepath {
  requires dev.assay;
  requires jdk.httpserver; // for the stand-in model alone

  opens example.modulepath.shipment to
      dev.assay;
}
