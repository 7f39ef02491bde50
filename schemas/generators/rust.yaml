# Rust models that need serde and serde_json alone, as DIR/src/models. From the project's root:
#   openapi-generator-cli generate -c schemas/generators/rust.yaml -o DIR
generatorName: rust
inputSpec: schemas/1.0/openapi.open.json
# The stock template takes the tag from a record that requires it, and so reads no event. It also
# drops the further members of a patch operation.
templateDir: schemas/generators/rust
globalProperties:
  models: ""
  modelDocs: false
  supportingFiles: mod.rs,.openapi-generator-ignore
openapiGeneratorIgnoreList:
  - src/apis/*
inlineSchemaNameMappings:
  ToolCallResultEvent_content: MessageContent
