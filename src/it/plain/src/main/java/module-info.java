module example.plain {
  requires dev.aguiwire;
}
