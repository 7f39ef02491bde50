# Python models that need pydantic 2.11 or later, as DIR/openapi_client/models. From the project's root:
#   openapi-generator-cli generate -c schemas/generators/python.yaml -o DIR
generatorName: python
inputSpec: schemas/1.0/openapi.open.json
# The stock template writes null for free JSON that was absent.
templateDir: schemas/generators/python
globalProperties:
  models: ""
  modelDocs: false
  modelTests: false
  supportingFiles: __init__.py,.openapi-generator-ignore
# These would import the HTTP client, which is not generated.
openapiGeneratorIgnoreList:
  - openapi_client/__init__.py
  - openapi_client/api/*
  - test/*
inlineSchemaNameMappings:
  ToolCallResultEvent_content: MessageContent
