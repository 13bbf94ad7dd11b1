```yaml
states:
  A:
```
