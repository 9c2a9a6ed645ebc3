"""`penny doctor`"""
